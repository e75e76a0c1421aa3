package prover

import (
	"slices"

	"nbcheck/verifiers/bounds"
	"nbcheck/verifiers/network"
	"nbcheck/verifiers/search"
)

// Up to fewInputs free inputs, splitting them is best, and beyond manyInputs it is hopeless. In between, both ways take turns.
const (
	fewInputs  = 5
	manyInputs = 16
)

const maxDepth = 256

func (r *run) automatic() []*search.Search {
	free := len(freeInputs(r.root))
	if free <= fewInputs || free <= manyInputs && !r.root.Net.IsPiecewiseLinear() {
		return r.inputSplit()
	}
	searches := r.neuronSplit()
	if r.witness == nil && len(r.region.Cases) > 0 && (free <= manyInputs || len(searches) == 0 || !r.root.Net.IsPiecewiseLinear()) {
		return append(searches, r.clipping())
	}
	return searches
}

func (r *run) inputSplit() []*search.Search {
	r.deepPoly.Stop, r.deepPoly.Budget = r.stop, 8*backwardBudget
	r.root.Bound(withIntervals(symbolic(bounds.LeastArea, r.stop), &r.deepPoly.Backward))
	if !r.leavesOpen(r.root, &r.region) {
		return nil
	}
	if weights, hidden := r.reducedCost(); weights < r.root.Net.Cost() && hidden*r.root.Net.Cost() < 64*backwardBudget {
		r.reduce()
	}
	if r.try(r.root, r.region.Cases, effortFor(r.root)) {
		return nil
	}
	return []*search.Search{r.clipping()}
}

func (r *run) neuronSplit() []*search.Search { return r.deciding(false) }

func (r *run) starSets() []*search.Search { return r.deciding(true) }

// deciding first makes the bounds as tight as it can, since the linear program keeps them for good.
func (r *run) deciding(inOrder bool) []*search.Search {
	r.deepPoly.Stop, r.deepPoly.Steps = r.stop, 12
	if r.root.Bound(withIntervals(&r.deepPoly.Backward)); !r.leavesOpen(r.root, &r.region) {
		return nil
	}
	r.deepPoly.Tighten(r.root, len(r.root.Net.Layers)-1) // slopes for the last layer alone cost little
	if !r.leavesOpen(r.root, &r.region) || r.try(r.root, r.region.Cases, effortFor(r.root)) {
		return nil
	}
	if weights, _ := r.reducedCost(); weights < min(r.root.Net.Cost(), network.MaxWeights) {
		r.reduce()
	}
	if !r.staysOpen(&r.deepPoly) {
		return nil
	}
	_, hidden := r.reducedCost()
	size := bounds.ProgramBytes(len(freeInputs(r.root)), hidden, len(r.strict))
	if size > bounds.MaxProgramBytes || !r.reduce() {
		return nil
	}
	s := r.search(size, func(h hunter) search.Strategy { return newDecider(h, h.root, inOrder) })
	s.Add(new(search.Region).Set(&r.region))
	return []*search.Search{s}
}

func (r *run) clipping() *search.Search {
	return r.splitting(func(h hunter) search.Strategy { return newClipper(h) })
}

func (r *run) halve() []*search.Search {
	return []*search.Search{r.splitting(func(h hunter) search.Strategy { return newHalver(h, r.method.domain(h.stop)) })}
}

func (r *run) attackOnly() []*search.Search {
	return []*search.Search{r.splitting(func(h hunter) search.Strategy { return &h })}
}

// splitting starts a search whose regions have a box, and whose strategy keeps a state for each depth.
func (r *run) splitting(strategy func(hunter) search.Strategy) *search.Search {
	s, whole := r.search(workerBytes(r.root.Net), strategy), new(search.Region).Set(&r.region)
	whole.Low, whole.High = slices.Clone(r.root.Space().Low), slices.Clone(r.root.Space().High)
	s.MaxDepth = max(min(maxDepth, 1<<21/r.root.Net.Size()), 2)
	s.Add(whole)
	return s
}

func (r *run) search(bytes int, strategy func(hunter) search.Strategy) *search.Search {
	return &search.Search{
		Strategy: func(stop func() bool) search.Strategy { return strategy(r.problem.hunter(stop)) },
		MaxDepth: maxDepth, MaxJobs: max(memory/2/(bytes+1), 1), Progress: r.progress,
	}
}

func (r *run) reducedCost() (weights, hidden int) {
	return r.deepPoly.ReducedCost(r.root, len(freeInputs(r.root)))
}

// reduce goes on without the stable neurons and the fixed inputs. It reports false if it is stopped first.
func (r *run) reduce() bool {
	inputs, reduced := freeInputs(r.root), new(bounds.Reduced)
	if !r.deepPoly.Reduce(r.root, inputs, reduced) {
		return false
	}
	for i, input := range inputs {
		inputs[i] = r.free[input]
	}
	r.root, r.free = &reduced.State, inputs
	return true
}
