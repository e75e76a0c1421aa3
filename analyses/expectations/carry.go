package expectations

import (
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// maxSteps bounds the work of carrying all conditions of a notebook.
const maxSteps = 5_000_000

// maxRoutes bounds the ways through arithmetic, each step of which can double them.
const maxRoutes = 32

// Past so many filters on the way, or so many columns in one, the rows that an expectation binds count as unknown.
const (
	maxFilters       = 16
	maxFilterColumns = 100
)

// carrier takes conditions backward.
type carrier struct {
	steps  int
	routed map[cells][]route
	passes map[passage][]schema.Condition // nil where they are not known
}

// passage is a filter, as seen by the rows of one load.
type passage struct{ filter, load *dataflow.Node }

// route is the way from an operation back to a column of a load.
type route struct {
	cells
	changes []change         // from the last to the first
	filters []*dataflow.Node // the operations that may drop or repeat rows, likewise
	thinned bool             // rows may have been dropped, and it is not known which
	stacked bool             // with the rows of another table
	named   bool             // the code has picked the column by its name
	numbers bool             // it is there only if it holds numbers
	scaled  bool             // its values are others, but what was missing still is
}

type change struct {
	dataflow.Change
	by *dataflow.Node
}

// routes returns the ways along which the values of c come from loads, if all that happens to them is known.
func (k *carrier) routes(c cells) (found []route) {
	if known, ok := k.routed[c]; ok { // a model's data is asked about at each call, and for each kind of test
		return known
	}
	for open := []route{{cells: c}}; len(open) > 0 && k.steps < maxSteps; k.steps++ {
		r := open[len(open)-1]
		open = open[:len(open)-1]
		if r.node.Op == library.Load && r.column != "" {
			found = append(found, r)
		}
		if operands := arithmeticSources(r.cells); operands != nil {
			for i := 0; i < len(operands) && r.changes == nil && len(found)+len(open) < maxRoutes; i++ {
				r.cells, r.scaled = operands[i], true
				open = append(open, r)
			}
			continue
		}
		for _, source := range sources(r.cells) {
			if next, known := r.back(source); known {
				open = append(open, next)
			}
		}
	}
	k.routed[c] = found
	return found
}

// back extends r over its present node.
func (r route) back(source cells) (route, bool) {
	n, details := r.node, r.node.Details()
	for _, c := range details.Changes {
		if c.Column != "" && c.Column != r.column {
			continue
		}
		if r.changes = append(slices.Clip(r.changes), change{c, n}); c.Step == nil && !c.Fills {
			return r, false
		}
	}
	switch {
	case n.Op == library.Transform:
		r.scaled = true
	case n.Op == library.SelectColumns && n.Columns != nil:
		r.named = true
	case n.Op == library.SetColumns || n.Op == library.DropColumns || n.Op == library.RenameColumns || n.Op == library.Choice:
	case n.Flow != dataflow.Intact:
		return r, false
	case n.Op == library.Join:
		r.thinned = r.thinned || details.Thinned&(1<<slices.Index(n.Inputs, source.node)) != 0
		r.pass(n)
	case library.Trim <= n.Op && n.Op <= library.Part || n.Op == library.Reorder || n.Op == library.Concat:
		r.stacked = r.stacked || n.Op == library.Concat
		r.pass(n)
	}
	if !r.named && isTable(n) && isTable(source.node) && n.Schema != source.node.Schema &&
		!n.Schema.Has(r.column) && source.node.Schema.Has(source.column) && !n.Schema.HasLevel(r.column) {
		if !details.Numbers { // it may have been left out here
			return r, false
		}
		r.numbers = true
	}
	r.cells = source
	return r, true
}

func (r *route) pass(filter *dataflow.Node) {
	if r.thinned = r.thinned || len(r.filters) == maxFilters; !r.thinned {
		r.filters = append(slices.Clip(r.filters), filter)
	}
}

// condition returns a test at the start of r as one on the loaded column. A value that is filled in by
// something unknown cannot be judged, so it also returns the conditions that leave such rows out.
func (r route) condition(test schema.Test) (c schema.Condition, where []schema.Condition) {
	c = schema.Condition{Column: r.column, Test: test}
	c.OnlyIfNumeric = r.numbers
	for _, change := range slices.Backward(r.changes) {
		if change.Step != nil {
			c.Steps = append(c.Steps, *change.Step)
		} else {
			where = append(where, schema.Condition{Column: r.column, Steps: slices.Clone(c.Steps), Test: schema.Test{Kind: schema.Present}})
		}
	}
	return c, where
}

// expectation returns what a test at the start of r needs of the file, if that is known and is anything at all.
func (k *carrier) expectation(r route, test schema.Test) (e schema.Expectation, needed bool) {
	onType := test.Kind == schema.Numeric || test.Kind == schema.Textual || test.Kind == schema.Temporal
	switch {
	case r.scaled && test.Kind != schema.Present, r.numbers && test.Kind == schema.Float:
		return e, false
	case len(r.changes) > 0 && (test.Kind == schema.Present && r.changes[0].Fills || test.Kind == schema.Unique ||
		test.Kind == schema.Float && r.changes[0].Step != nil && r.changes[0].Step.Action == schema.Coerce):
		return e, false
	case onType: // dropping rows changes no type
		e.Condition = schema.Condition{Column: r.column, Test: test}
		return e, !r.numbers && !slices.ContainsFunc(r.changes, func(c change) bool { return !c.Fills || test.Kind != schema.Numeric }) &&
			(test.Kind != schema.Textual || !r.stacked)
	case r.thinned:
		return e, false
	}
	e.Condition, e.Where = r.condition(test)
	for i, filter := range r.filters {
		where, known := k.kept(filter, r, test)
		if filter.Op == library.Slice && i == len(r.filters)-1 {
			e.From, e.To, known = positions(filter)
		}
		if !known {
			return e, false
		}
		e.Where = append(e.Where, where...)
	}
	// Rows in which this very value is missing may have been dropped or filled. Then a missing one passes.
	all := len(e.Where)
	e.Where = slices.DeleteFunc(e.Where, func(w schema.Condition) bool {
		return w.Column == e.Column && w.Kind == schema.Present && !w.Negated && len(w.Steps) == len(e.Steps) &&
			test.Kind != schema.Integer && test.Kind != schema.Unique
	})
	e.Missing = e.Missing && len(e.Where) == all
	return e, test.Kind != schema.Present || len(e.Where) == all
}

// kept returns the conditions under which a row that fails the test gets through an operation.
func (k *carrier) kept(n *dataflow.Node, r route, test schema.Test) ([]schema.Condition, bool) {
	details, unique := n.Details(), test.Kind == schema.Unique
	switch {
	case test.Kind == schema.Date && test.Format == "" && n.Op != library.Mask && n.Op != library.Trim: // the first row decides the format
		return nil, false
	case n.Op == library.Reorder || n.Op == library.Concat || n.Op == library.Item:
		return nil, true
	case n.Op == library.Part || n.Op == library.Oversample || n.Op == library.Join: // all parts of a split are used alike
		return nil, !unique
	case details.Test != nil && details.Test.Kind == schema.Unique: // one row of each kind stays
		return nil, !unique && (details.AllKeys || !isTable(n))
	}
	at := passage{n, r.node}
	where, done := k.passes[at]
	if !done {
		where = k.conditions(claimsOfFilter(n), r.node)
		k.passes[at] = where
	}
	return where, where != nil
}

// claimsOfFilter returns what holds of just the rows that n keeps, or nil if that is not known.
func claimsOfFilter(n *dataflow.Node) (claims []claim) {
	details := n.Details()
	switch {
	case n.Op == library.Mask && len(n.Inputs) == 2:
		return claimsOf(n.Inputs[1], true)
	case details.Filter != nil:
		return claimsOf(details.Filter, true)
	case details.Test == nil:
		return nil
	case !isTable(n):
		return []claim{{cells{n.Inputs[0], ""}, *details.Test}}
	}
	columns := details.Keys
	if details.AllKeys && n.Schema.Complete() {
		columns = schema.Names(n.Schema.Columns)
	}
	for i := 0; i < len(columns) && len(columns) <= maxFilterColumns; i++ {
		claims = append(claims, claim{cells{n.Inputs[0], columns[i]}, *details.Test})
	}
	return claims
}

// conditions returns claims as conditions on the rows of a load, or nil if one of them cannot be carried there.
func (k *carrier) conditions(claims []claim, load *dataflow.Node) (where []schema.Condition) {
	for _, c := range claims {
		routes := k.routes(c.cells)
		i := slices.IndexFunc(routes, func(r route) bool { return r.node == load })
		if i < 0 || slices.ContainsFunc(routes, func(r route) bool { return r.scaled }) || c.Kind == schema.Unique {
			return nil
		}
		condition, unfilled := routes[i].condition(c.Test)
		where = append(append(where, condition), unfilled...)
	}
	return where
}

// positions returns the rows that a slice takes, if it counts them from the start.
func positions(slice *dataflow.Node) (from, to int, known bool) {
	var bounds [2]int
	for i, bound := range slice.Inputs[1:] {
		if !bound.IsNone() && (bound.Op != library.Literal || bound.Constant == nil || bound.Constant.Kind != frontend.Int ||
			bound.Constant.Number < float64(i) || bound.Constant.Number > 1<<40) {
			return 0, 0, false
		}
		bounds[i] = int(bound.Constant.Number)
	}
	return bounds[0], bounds[1], !slice.Traits.Has(library.Inclusive)
}
