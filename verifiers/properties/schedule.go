// Package properties puts what users ask of a model as queries to its verifier.
package properties

import (
	"context"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"nbcheck/verifiers"
)

// Checker asks questions of a model. Each method returns what is known when ctx ends.
type Checker struct {
	Model verifiers.Model
	Jobs  int

	// Tasks and Done count the parts of a question, such as its rows, and can be read while it is answered.
	Tasks, Done atomic.Int64
}

// firstTurn is how long each task gets at first. One that needs more starts again, with growth times as much.
const (
	firstTurn = 250 * time.Millisecond
	growth    = 8
)

// schedule runs tasks so that a hard one keeps no easy one from its answer. A task reports whether it has one.
func (c *Checker) schedule(ctx context.Context, count int, task func(ctx context.Context, i, jobs int) bool) {
	c.Tasks.Store(int64(count))
	open := make([]int, count)
	for i := range open {
		open[i] = i
	}
	for turn := firstTurn; len(open) > 0 && ctx.Err() == nil; turn *= growth {
		room := min(c.Jobs, c.Model.Sizes().AtOnce)
		workers := min(room, len(open))
		jobs := room / workers
		if workers == 1 { // a query keeps to the memory by itself
			jobs = c.Jobs
		}
		if workers == len(open) {
			turn = math.MaxInt64 / growth
		}
		var group errgroup.Group
		group.SetLimit(workers)
		for k := 0; k < len(open) && ctx.Err() == nil; k++ {
			group.Go(func() error {
				during, cancel := context.WithTimeout(ctx, turn)
				defer cancel()
				if task(during, open[k], jobs) || during.Err() == nil {
					open[k] = -1
					c.Done.Add(1)
				}
				return nil
			})
		}
		_ = group.Wait() // no task fails
		open = slices.DeleteFunc(open, func(i int) bool { return i < 0 })
	}
}
