package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
)

// noteDemands works out what a new estimator needs of its data. A pipeline or a search needs what its parts do.
func (in *interpreter) noteDemands(c *invocation, n *Node, parts []*object) {
	switch kernel := c.named("kernel"); {
	case c.named("metric") != nil || kernel != nil && !isConstant(kernel) || c.spread:
		n.Traits &^= demanding
	case c.Layout == library.Routes:
		in.route(c, n)
	case len(parts) > 0 && (c.Traits.Has(library.Searches) || c.Traits.Has(library.Composite) && c.Returns == library.Alike):
		first := in.node(parts[0])
		n.Traits |= first.Traits & library.Numeric
		n.edit().routes = first.Details().routes
		for _, part := range parts {
			step := in.node(part)
			if n.Traits |= step.Traits & library.Complete; !step.Traits.Has(library.Numeric) || step.Traits.Has(library.Mixes) {
				break // what is missing goes only through a scaler for certain
			}
		}
	}
}

// route notes the columns that stand last in each of a ColumnTransformer's tuples.
func (in *interpreter) route(c *invocation, n *Node) {
	for _, arg := range c.list {
		steps, _ := in.items(arg.value)
		if c.name != "ColumnTransformer" {
			steps = []value{arg.value}
		}
		for _, step := range steps {
			if entries, known := in.items(step); known && len(entries) >= 2 {
				for _, name := range in.constants(entries[len(entries)-1]) {
					n.edit().routes = append(n.edit().routes, Read{Name: name.Text, At: in.placeOfName(n, name, name.Text), Listed: name.Span == fromTable})
				}
			}
		}
	}
}

// feed notes what an estimator expects of the data that n hands to it. target may be nil.
func (in *interpreter) feed(n, estimator, data, target *Node) {
	if routes := estimator.Details().routes; routes != nil {
		n.edit().routes = routes
		for _, read := range routes {
			if read.Data, read.By, read.Table = data, n, in.table(data); hasColumns(data) {
				in.graph.Reads = append(in.graph.Reads, read)
			}
		}
	}
	if !estimator.Traits.Has(library.Numeric) {
		return
	}
	n.expect(data, nil, schema.Test{Kind: schema.Float}, Raises)
	if estimator.Traits.Has(library.Complete) {
		n.expect(data, nil, isPresent, Raises)
	}
	if target != nil && target.Type == library.Series && estimator.Type == library.Model {
		n.expect(target, nil, isPresent, Raises)
	}
}
