package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
)

// intake is what an estimator needs of single columns. Its traits say what it needs of all.
type intake struct {
	routes []route
	only   bool // it reads no other column
}

// route is a column that an estimator asks its data for. One without a name stands for all.
type route struct {
	Read
	needs  library.Trait
	passes bool // what is missing in it stays so
}

// noteDemands works out what a new estimator needs of its data. A pipeline or a search needs what its parts do.
func (in *interpreter) noteDemands(c *invocation, n *Node, parts []*object) {
	switch kernel := c.named("kernel"); {
	case c.named("metric") != nil || kernel != nil && !isConstant(kernel) || c.spread:
		n.Traits &^= demanding
	case c.Layout == library.Routes:
		n.edit().intake = in.route(c, n)
	case c.Sense == library.NeedsNumbers:
		if strategy, _ := textOption(c, "strategy", "mean"); (strategy == "mean" || strategy == "median") && c.named("missing_values") == nil && c.at(0) == nil {
			n.edit().intake = &intake{routes: []route{{needs: library.Numeric}}}
		}
	case len(parts) > 0 && (c.Traits.Has(library.Searches) || c.Traits.Has(library.Composite) && c.Returns == library.Alike):
		first := in.node(parts[0])
		n.Traits |= first.Traits&(library.Numeric|library.InOrder) | in.completeness(parts)
		if own := first.Details().intake; own != nil {
			chained := &intake{slices.Clone(own.routes), own.only && !c.Traits.Has(library.Searches)} // a search can try other columns
			for i, r := range chained.routes {
				if chained.routes[i].passes = false; r.passes {
					chained.routes[i].needs |= in.completeness(parts[1:])
				}
			}
			n.edit().intake = chained
		}
	}
}

// completeness returns Complete if a missing value gets to a step that cannot take it.
func (in *interpreter) completeness(steps []*object) library.Trait {
	for _, step := range steps {
		if n := in.node(step); n.Traits.Has(library.Complete) || !passesGaps(n) {
			return n.Traits & library.Complete
		}
	}
	return 0
}

// passesGaps reports whether an estimator is certain to leave missing values as they are: a scaler is.
func passesGaps(estimator *Node) bool {
	return estimator.Traits&(library.Numeric|library.Mixes|library.Composite) == library.Numeric
}

// route reads a ColumnTransformer's tuples, each of which ends in a transformer and its columns.
func (in *interpreter) route(c *invocation, n *Node) *intake {
	remainder, _ := textOption(c, "remainder", "drop")
	own := &intake{only: remainder == "drop" && (c.name != "ColumnTransformer" || c.at(1) == nil)}
	for _, arg := range c.list {
		steps, known := in.items(arg.value)
		if arg.name != "" && arg.name != "transformers" {
			continue
		} else if c.name != "ColumnTransformer" {
			steps, known = []value{arg.value}, true
		}
		own.only = own.only && known
		for _, step := range steps {
			entries, known := in.items(step)
			if !known || len(entries) < 2 {
				own.only = false
				continue
			}
			transformer, columns := entries[len(entries)-2], entries[len(entries)-1]
			r := route{passes: equal(transformer, text("passthrough"))}
			if o, ok := transformer.(*object); ok {
				r.needs, r.passes = in.node(o).Traits&demanding, passesGaps(in.node(o))
			}
			own.only = own.only && in.names(columns) != nil
			for _, name := range in.constants(columns) {
				r.Read = Read{Name: name.Text, At: in.placeOfName(n, name, name.Text), Listed: name.Span == fromTable}
				own.routes = append(own.routes, r)
			}
		}
	}
	return own
}

// feed notes what an estimator expects of the data that n hands to it. target may be nil.
func (in *interpreter) feed(n, estimator, data, target *Node) {
	if own := estimator.Details().intake; own != nil {
		n.edit().intake = own
		n.narrow(own, data)
		for _, r := range own.routes {
			if r.Name == "" {
				n.demand(data, nil, r.needs)
			} else if r.Data, r.By, r.Table = data, n, in.table(data); hasColumns(data) {
				in.graph.Reads = append(in.graph.Reads, r.Read)
				n.demand(data, []string{r.Name}, r.needs)
			}
		}
	}
	numeric := estimator.Traits.Has(library.Numeric)
	if numeric || data.Type == library.Series { // of a frame, a vectoriser would get the names
		n.demand(data, nil, estimator.Traits)
	}
	if numeric && target != nil && (target.Type == library.Series || target.Schema != nil && target.Schema.Single) && estimator.Type == library.Model {
		n.expect(target, nil, isPresent, Raises)
	}
}

// narrow notes that n reads no more of data than an estimator's routes, if that is so. own may be nil.
func (n *Node) narrow(own *intake, data *Node) {
	if own == nil || !own.only {
		return
	}
	n.edit().Narrowed = data
	for _, r := range own.routes {
		n.detail.Keys = append(n.detail.Keys, r.Name)
	}
}

func (n *Node) demand(data *Node, columns []string, needs library.Trait) {
	if needs.Has(library.Numeric) {
		n.expect(data, columns, schema.Test{Kind: schema.Float}, Raises)
	}
	if needs.Has(library.Complete) {
		n.expect(data, columns, isPresent, Raises)
	}
}
