package cli

import (
	"fmt"
	"iter"
	"os"
	"sync/atomic"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"nbcheck/internal/check"
)

// patience is how long a run shows nothing, and how often the bar moves after that.
const patience = 300 * time.Millisecond

// status tells how far a run has come, as a share and in words.
type status func() (share float64, text string)

func onTerminal() bool { return isatty.IsTerminal(os.Stderr.Fd()) && os.Getenv("TERM") != "dumb" }

// showBar shows a bar on standard error, until what it returns is called.
func showBar(now status) (end func()) {
	const steps = 1000
	var screen *mpb.Progress
	var bar *mpb.Bar
	stop := every(patience, func() {
		if bar == nil {
			screen = mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(30))
			bar = screen.AddBar(steps+1, mpb.AppendDecorators(decor.Any(func(decor.Statistics) string {
				_, text := now()
				return text
			})))
		}
		share, _ := now()
		bar.SetCurrent(int64(steps * share))
	})
	return func() {
		if stop(); bar != nil {
			bar.Abort(true)
			screen.Wait()
		}
	}
}

// every calls tick at an interval, and never once stop has returned.
func every(interval time.Duration, tick func()) (stop func()) {
	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(interval):
				tick()
			}
		}
	}()
	return func() { stopped <- struct{}{} }
}

// checkFiles shows a bar while it works, if standard error is a terminal.
func checkFiles(checker *check.Checker, paths iter.Seq2[string, error], jobs int) []*check.Result {
	if !onTerminal() {
		return checker.Files(paths, jobs)
	}
	var found, done atomic.Int64
	checker.Done = func() { done.Add(1) }
	defer showBar(func() (float64, string) {
		return float64(done.Load()) / float64(max(found.Load(), 1)), fmt.Sprintf("Checked %d of %d files", done.Load(), found.Load())
	})()
	return checker.Files(func(yield func(string, error) bool) {
		paths(func(path string, err error) bool {
			found.Add(1)
			return yield(path, err)
		})
	}, jobs)
}
