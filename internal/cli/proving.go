package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"nbcheck/internal/modelfile"
	"nbcheck/internal/report"
	"nbcheck/internal/rules"
	"nbcheck/verifiers/network"
	"nbcheck/verifiers/properties"
	"nbcheck/verifiers/prover"
	"nbcheck/verifiers/search"
)

// defaultTimeout keeps a hard query from hanging a build, in seconds.
const defaultTimeout = 300

// logInterval is how often a run that has no terminal says how far it is.
const logInterval = 10 * time.Second

// choice is the value of an option that takes one of some names.
type choice struct {
	name  string
	names []string
}

func (c *choice) Type() string   { return "name" }
func (c *choice) String() string { return c.name }

func (c *choice) Set(name string) error {
	if c.name = strings.ToLower(name); slices.Contains(c.names, c.name) {
		return nil
	}
	if near := rules.Nearest(c.name, c.names); near != "" {
		return fmt.Errorf("did you mean %q", near)
	}
	return fmt.Errorf("choose from %s", strings.Join(c.names, ", "))
}

// bind adds the option to a command. The first name is the default.
func (c *choice) bind(command *cobra.Command, option, usage string, names ...string) {
	c.name, c.names = names[0], names
	command.Flags().Var(c, option, usage+": "+strings.Join(names, ", "))
}

// answering holds the option that all commands about a model have.
type answering struct{ format choice }

func (a *answering) bind(command *cobra.Command) {
	a.format.bind(command, "format", "output format", "text", "json")
}

func (a *answering) write(command *cobra.Command, answer report.Answer) error {
	_, err := io.WriteString(command.OutOrStdout(), report.AnswerFormats[a.format.name](answer))
	return err
}

// proving holds the options of the commands that search.
type proving struct {
	answering
	method  choice
	timeout float64
	jobs    int
}

func (p *proving) bind(command *cobra.Command) {
	p.answering.bind(command)
	var methods []string
	for _, method := range prover.Methods {
		methods = append(methods, method.Name)
	}
	p.method.bind(command, "method", "how to search", methods...)
	command.Flags().Float64Var(&p.timeout, "timeout", defaultTimeout, "stop after so many `seconds`, and print what is known; 0 for never")
	command.Flags().IntVarP(&p.jobs, "jobs", "j", runtime.GOMAXPROCS(0), "`number` of cores to use")
}

// proof is one run of such a command.
type proof struct {
	properties.Checker
	net      *network.Network
	started  time.Time
	timeout  float64
	progress search.Progress
}

// open loads the model. The run's time counts from here.
func (p *proving) open(path string) (*proof, error) {
	switch {
	case p.jobs < 1:
		return nil, errors.New("--jobs must be at least 1")
	case !(p.timeout >= 0):
		return nil, errors.New("--timeout must not be negative")
	}
	run := &proof{started: time.Now(), timeout: p.timeout}
	model, err := modelfile.Network(path)
	if err != nil {
		return nil, err
	}
	run.net, run.Jobs = model.Network, min(p.jobs, 4*runtime.NumCPU())
	run.Model = prover.Prover{Network: model.Network, Method: prover.Methods[slices.Index(p.method.names, p.method.name)], Progress: &run.progress}
	return run, nil
}

// search does some work, which ends early on a time-out or an interrupt. parts is what its tasks are called.
func (p *proof) search(parts string, work func(ctx context.Context)) report.Effort {
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	context.AfterFunc(ctx, release) // a second interrupt ends the process
	if p.timeout > 0 {
		var cancel func()
		ctx, cancel = context.WithDeadline(ctx, p.started.Add(time.Duration(min(p.timeout, math.MaxInt32)*float64(time.Second))))
		defer cancel()
	}
	now := func() (float64, string) { return p.status(parts) }
	if onTerminal() {
		defer showBar(now)()
	} else {
		defer every(logInterval, func() {
			_, text := now()
			fmt.Fprintln(os.Stderr, "nbcheck:", text)
		})()
	}
	work(ctx)
	effort := report.Effort{Seconds: time.Since(p.started).Round(time.Microsecond).Seconds(), Regions: p.progress.Visits.Load()}
	if err := ctx.Err(); errors.Is(err, context.DeadlineExceeded) {
		effort.Stopped = "timeout"
	} else if err != nil {
		effort.Stopped = "interrupted"
	}
	return effort
}

func (p *proof) status(parts string) (share float64, text string) {
	share, text = p.progress.Share(), fmt.Sprintf("%.1f%% of the search closed", math.Floor(1000*p.progress.Share())/10)
	if tasks := p.Tasks.Load(); tasks > 1 {
		share, text = float64(p.Done.Load())/float64(tasks), fmt.Sprintf("%d of %d %s done", p.Done.Load(), tasks, parts)
	}
	return share, fmt.Sprintf("%s, %d regions, %.0f s", text, p.progress.Visits.Load(), time.Since(p.started).Seconds())
}
