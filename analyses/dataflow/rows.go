package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

const headRows = 5

// onRows does the calls that pick or reorder rows, and returns nil for the others.
func (in *interpreter) onRows(c *invocation, data *Node, operands []*Node) *Node {
	switch c.Op {
	case library.Reorder, library.Trim, library.Take, library.Oversample, library.Subset, library.Mask, library.Without:
	case library.Head, library.Tail:
		size := c.get(library.Size)
		if size == nil {
			size = integer(headRows)
		}
		if c.Op == library.Tail {
			return in.pickRows(data, &sliceValue{in.unary("-", size), none, none}, false)
		}
		return in.pickRows(data, &sliceValue{none, size, none}, false)
	case library.Sample:
		return in.sample(c, data)
	case library.Drop:
		keys := c.get(library.RowKeys)
		if keys == nil {
			keys = c.get(library.Keys)
		}
		if listed := in.nodeOf(keys); !listed.Summary {
			return in.derive(library.Without, data, listed)
		}
		return in.derive(library.Trim, data)
	default:
		return nil
	}
	switch {
	case in.axis(c, downRows) != downRows:
		return in.derive(library.Map, data).with(library.Loosens)
	case c.Traits.Has(library.Positions) && data.Summary: // as in permutation(n): it is the positions up to n
		data = in.emit(library.Generate, library.Array, data)
	}
	op := c.Op
	if (op == library.Take || op == library.Mask || op == library.Without) && len(operands) != 1 {
		op = library.Subset
	}
	return in.derive(op, data, operands...).with(c.Traits & library.Loosens)
}

func (in *interpreter) sample(c *invocation, data *Node) *Node {
	copies, known := in.flag(c, library.Replace, c.Traits.Has(library.Copies))
	share := constantOf(c.get(library.Size))
	named := func(name string) bool {
		for _, arg := range c.list {
			if arg.role == library.Size {
				return arg.name == name
			}
		}
		return false
	}
	switch {
	case in.axis(c, downRows) != downRows:
		return in.derive(library.Map, data).with(library.Loosens)
	case !known:
		return in.derive(library.Borrow, in.derive(library.Subset, data))
	case copies:
		return in.derive(library.Sample, data).with(library.Copies)
	case share != nil && share.Number == 1 && (named("frac") || named("fraction")):
		return in.derive(library.Reorder, data)
	}
	return in.derive(library.Sample, data)
}

// each does a call to every positional argument alike.
func (in *interpreter) each(c *invocation) value {
	var results []value
	for _, v := range c.positionals() {
		n := in.keep(in.onRows(c, in.asTable(v), nil)).with(c.Traits & library.Random)
		n.Name, n.Row = c.name, c.Row
		results = append(results, in.newObject(n))
	}
	if len(results) == 1 {
		return results[0]
	}
	return in.tuple(results...)
}

// asTable returns a value that a library takes as rows of data.
func (in *interpreter) asTable(v value) *Node {
	n := in.nodeOf(v)
	if self, ok := v.(*instance); ok && in.defines(self.class, "__getitem__") {
		return in.dataset(self)
	}
	if n.Summary || n.Type < library.Index {
		// Statistics can be the rows of a new table, as sums for each day are.
		n = in.derive(library.Map, n).as(max(n.Type, library.Array))
		n.Summary = false
	}
	return n
}

// decision returns the Split that a call makes, from the arguments that decide which rows go where.
func (in *interpreter) decision(c *invocation, traits library.Trait) *Node {
	seed := c.get(library.RandomSeed)
	if isNone(seed) && in.seed != nil && traits.Has(library.Random) {
		seed, in.seed, traits = in.seed, nil, traits|library.Reseeded
	}
	inputs, names := []*Node{in.nodeOf(seed)}, []string{}
	for _, arg := range c.list {
		if (arg.role == library.Size || arg.role == library.Stratify) && !isNone(arg.value) {
			inputs, names = append(inputs, in.nodeOf(arg.value)), append(names, arg.name)
		}
	}
	n := in.emit(library.Split, library.Inert, inputs...).with(traits)
	n.Name, n.Row, n.Columns = c.name, c.Row, names
	return n
}

func (in *interpreter) part(data, split *Node, index int) *object {
	n := in.keep(in.derive(library.Part, data, split)).with(data.Traits & library.Positions)
	n.Name, n.Part = split.Name, uint8(index)
	return in.newObject(n)
}

func (in *interpreter) split(c *invocation) value {
	var traits library.Trait
	if shuffled, known := in.flag(c, library.Shuffle, c.Traits.Has(library.Random)); !known || c.spread {
		traits = library.Unsure
	} else if shuffled {
		traits = library.Random
	}
	split := in.decision(c, traits)
	var parts []value
	for _, v := range c.positionals() {
		data := in.asTable(v)
		if data.Type == library.Element { // what was taken for one row is a table itself
			data = in.emit(library.Opaque, library.Array, data)
		}
		parts = append(parts, in.part(data, split, 0), in.part(data, split, 1))
	}
	return in.newContainer(frontend.List, &contents{items: parts})
}

// cut splits data at a list of positions, or into parts of the listed lengths.
func (in *interpreter) cut(c *invocation) value {
	data := in.asTable(c.get(library.Data))
	sizes, known := in.items(c.get(library.Size))
	if !known || len(sizes) > maxUnrolled || in.axis(c, downRows) != downRows {
		return in.unlisted(c.name, c.arguments)
	}
	count := len(sizes) + 1
	if c.Traits.Has(library.Random) {
		count--
	}
	split := in.decision(c, c.Traits&library.Random)
	parts := make([]value, count)
	for i := range parts {
		part := in.part(data, split, i)
		in.node(part).as(c.Returns)
		parts[i] = part
	}
	return in.tuple(parts...)
}

// folds yields the positions of training and test rows, from a new Split each time.
func (in *interpreter) folds(c *invocation) value {
	splitter, place := in.node(c.receiver), in.place
	positions := in.derive(library.Describe, in.asTable(c.get(library.Data))).with(library.Positions).as(library.Array)
	return &stream{func() value {
		split := in.emit(library.Split, library.Inert, in.nodeOf(none)).with(splitter.Traits&(library.Random|library.Incremental) | library.Loops)
		split.Name, split.Row, split.Place = splitter.Name, splitter.Row, place
		return in.tuple(in.part(positions, split, 0), in.part(positions, split, 1))
	}, c.values()}
}

func (in *interpreter) resample(c *invocation) value {
	sampler, op := in.node(c.receiver), library.Sample
	if sampler.Traits.Has(library.Copies) {
		op = library.Oversample
	}
	resampled := func(role library.Role) value {
		n := in.derive(op, in.asTable(c.get(role)))
		n.Name, n.Row, n.Schema = sampler.Name, sampler.Row, n.Inputs[0].Schema
		return in.newObject(n)
	}
	return in.tuple(resampled(library.Data), resampled(library.Target))
}
