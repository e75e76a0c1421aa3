package cli

import (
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

// checkFiles shows a bar while it works, if standard error is a terminal.
func checkFiles(checker *check.Checker, paths iter.Seq2[string, error], jobs int) []*check.Result {
	if !isatty.IsTerminal(os.Stderr.Fd()) || os.Getenv("TERM") == "dumb" {
		return checker.Files(paths, jobs)
	}
	var found, done atomic.Int64
	checker.Done = func() { done.Add(1) }
	finished := make(chan []*check.Result)
	go func() {
		finished <- checker.Files(func(yield func(string, error) bool) {
			paths(func(path string, err error) bool {
				found.Add(1)
				return yield(path, err)
			})
		}, jobs)
	}()
	var bar *mpb.Bar
	for {
		select {
		case results := <-finished:
			return results
		case <-time.After(patience):
		}
		if bar == nil {
			screen := mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(60))
			bar = screen.AddBar(0, mpb.PrependDecorators(decor.CountersNoUnit("Checking %d of %d files")))
			defer screen.Wait()
			defer bar.Abort(true)
		}
		bar.SetTotal(found.Load(), false)
		bar.SetCurrent(done.Load())
	}
}
