package expectations

import (
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/analyses/usage"
	"nbcheck/lattices"
)

// Demand is an expectation on a loaded file, with the operation that has it.
type Demand struct {
	schema.Expectation
	Load, By *dataflow.Node
	Effect   dataflow.Effect
}

// Demands returns what the code expects of the values of its files, in the order in which it runs. One that raises
// nothing counts only if it reaches an output, and if the code does not deal with missing values afterwards.
func Demands(g *dataflow.Graph) (demands []Demand) {
	d := demander{carrier: carrier{routed: map[cells][]route{}, passes: map[passage][]schema.Condition{}}, graph: g, raising: map[*dataflow.Node]*guard{}}
	for _, n := range g.Nodes[:g.Run] {
		if n.Tried { // it is not necessary that this succeeds
			continue
		}
		if n.Op == library.Output && n.Name == "raise" && n.Guard != nil {
			d.raising[n.Guard.Top] = n.Guard
		}
		expects := n.Details().Expects
		if n.Op == library.Output && n.Name == "assert" {
			for _, c := range asserted(n.Inputs[0], true) {
				expect := dataflow.Expect{Data: c.node, Test: c.Test}
				if c.column != "" {
					expect.Columns = []string{c.column}
				}
				expects = append(expects, expect)
			}
		}
		for _, expect := range expects {
			demands = d.carry(demands, n, expect)
		}
	}
	slices.SortStableFunc(demands, func(a, b Demand) int { return int(a.By.ID - b.By.ID) })
	return demands
}

type demander struct {
	carrier
	graph   *dataflow.Graph
	usage   *usage.Usage
	handled map[cells]bool
	raising map[*dataflow.Node]*guard // for a condition so far, its arm that raises
}

type guard = lattices.Stack[*dataflow.Node]

// follows reports whether n runs whenever load has, unless the code raises before.
func (d *demander) follows(n, load *dataflow.Node) bool {
	for arm, shared := n.Guard, n.Guard.Join(load.Guard); arm != shared; arm = arm.Below {
		if other := d.raising[arm.Top]; other == nil || other == arm || other.Below != arm.Below {
			return false
		}
	}
	return true
}

func columnsOf(n *dataflow.Node) []string {
	if isTable(n) {
		return schema.Names(n.Schema.Columns)
	}
	return []string{""}
}

// carry appends the demands that an expectation makes.
func (d *demander) carry(demands []Demand, by *dataflow.Node, expect dataflow.Expect) []Demand {
	columns := expect.Columns
	if columns == nil && expect.Kind == schema.Unique && isTable(expect.Data) {
		return demands
	} else if columns == nil {
		columns = columnsOf(expect.Data)
	}
	for _, column := range columns {
		for _, r := range d.routes(cells{expect.Data, column}) {
			demand, test := Demand{Load: r.node, By: by, Effect: expect.Effect}, expect.Test
			if expect.Effect == dataflow.Skips { // a gap matters where each value was meant to be one of a few
				lookup := slices.IndexFunc(r.changes, func(c change) bool { return c.Step != nil && c.Step.Action == schema.Lookup })
				if lookup != 0 || slices.Contains(r.changes[0].Step.Old, nil) {
					continue
				}
				demand.By, r.changes = r.changes[0].by, r.changes[1:]
			}
			// Until pandas 2, a statistic of a whole table left out the columns of text.
			sweeping := test.Kind == schema.Numeric && column != "" && !r.named && expect.Columns == nil
			known := !sweeping && d.follows(by, r.node) && d.carryKey(expect.Data, r, &test)
			if known {
				demand.Expectation, known = d.expectation(r, test)
			}
			if known && (expect.Effect == dataflow.Raises || d.matters(cells{by, column}, expect.Effect)) {
				demands = append(demands, demand)
			}
		}
	}
	return demands
}

// carryKey gives the further columns of a key the names that they have in the load of r.
func (d *demander) carryKey(data *dataflow.Node, r route, test *schema.Test) bool {
	test.With = slices.Clone(test.With)
	for i, column := range test.With {
		routes := d.routes(cells{data, column})
		if len(routes) != 1 || routes[0].node != r.node || routes[0].changes != nil || routes[0].scaled {
			return false
		}
		test.With[i] = routes[0].column
	}
	return true
}

// matters reports whether a silent fault in c goes on to an output.
func (d *demander) matters(c cells, effect dataflow.Effect) bool {
	if d.usage == nil {
		d.usage = usage.Solve(d.graph, usage.Syntactic, usage.IsOutput)
		d.findHandled()
	}
	if effect == dataflow.Loses && isTable(c.node) {
		return d.usage.Of(c.node, c.column) >= usage.Glanced && !d.handled[c]
	}
	return d.usage.Reaches(c.node) && (effect != dataflow.Loses || !d.handled[c])
}

// findHandled marks the values that the code later searches for missing ones, to fill, drop or count them.
func (d *demander) findHandled() {
	d.handled = map[cells]bool{}
	var open []cells
	for _, n := range d.graph.Nodes[:d.graph.Run] {
		if n.Row == nil || len(n.Inputs) == 0 {
			continue
		}
		columns := columnsOf(n.Inputs[0])
		switch n.Row.Sense {
		case library.Chooses:
			for _, input := range n.Inputs[1:] {
				open = append(open, cells{input, ""})
			}
		case library.DropsMissing:
			if isTable(n.Inputs[0]) && !n.Details().AllKeys {
				columns = n.Details().Keys
			}
		case library.Fills:
			columns = slices.DeleteFunc(columns, func(column string) bool {
				return n.Details().Changes != nil && !slices.ContainsFunc(n.Details().Changes, func(c dataflow.Change) bool { return c.Column == "" || c.Column == column })
			})
		case library.IsMissing, library.IsPresent:
			if isTable(n.Inputs[0]) { // a survey of the whole table
				continue
			}
		case library.Replaces:
		default:
			continue
		}
		for _, column := range columns {
			open = append(open, cells{n.Inputs[0], column})
		}
	}
	for len(open) > 0 && d.steps < maxSteps {
		c := open[len(open)-1]
		if open, d.steps = open[:len(open)-1], d.steps+1; d.handled[c] {
			continue
		}
		d.handled[c] = true
		before := sources(c)
		for _, input := range c.node.Inputs {
			if before == nil && (c.node.Op == library.Choice || c.node.Op == library.Touch || !isTable(input)) {
				open = append(open, cells{input, map[bool]string{true: c.column}[isTable(input)]})
			}
		}
		open = append(open, before...)
	}
}

// Requirement is a column of a file that the code cannot do without.
type Requirement struct {
	Load   *dataflow.Node
	Column string
	At     dataflow.Place
	Sure   bool // the code names it, and does so on every path
}

// Requirements returns the columns of the files that the code reads, in the order in which it does.
func Requirements(g *dataflow.Graph) (required []Requirement) {
	for _, load := range loadsOf(g) {
		for _, name := range load.Details().Header.Needs {
			required = append(required, Requirement{load, name, load.Place, !load.Tried})
		}
	}
	steps := 0
	for _, read := range g.Reads {
		c := cells{read.Data, read.Name}
		for ; c.node.Op != library.Load && steps < maxSteps; steps++ {
			before := sources(c)
			if len(before) != 1 || c.node.Op == library.Concat || c.node.Op == library.SetColumns && slices.Contains(c.node.Columns, c.column) {
				break
			}
			c = before[0]
		}
		if c.node.Op == library.Load && c.column != "" && int(read.By.ID) < g.Run {
			sure := !read.Listed && read.By.Guard == nil && !read.By.Tried && (!read.Attribute || read.Table.Rest != nil || read.Table.Has(read.Name))
			required = append(required, Requirement{c.node, c.column, read.At, sure})
		}
	}
	return required
}
