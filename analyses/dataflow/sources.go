package dataflow

import (
	"path"

	"nbcheck/analyses/library"
)

// load reads rows from a file, or from the published set that the call is named after. Its inputs are the
// other arguments, since each may change which rows it reads.
func (in *interpreter) load(c *invocation) *Node {
	file, named := asText(c.get(library.Path))
	if file = path.Clean(file); named && in.saved[file] != nil {
		in.noteOutside(file)
		return in.derive(library.Map, in.saved[file]).with(library.Loosens | library.Renumbers).as(c.Returns)
	}
	var inputs []*Node
	names := []string{}
	for _, arg := range c.list {
		if _, isPart := portionOf(arg.value); arg.role == library.Portion && isPart {
			continue
		}
		if arg.role != library.Setting && (arg.role != library.Path || !named) {
			inputs, names = append(inputs, in.nodeOf(arg.value)), append(names, arg.name)
		}
	}
	n := in.emit(library.Load, c.Returns, inputs...)
	if !named {
		file = c.name
	}
	n.Name, n.Row, n.Columns, n.Constant = c.name, c.Row, names, text(file)
	n.Escapes = c.named("download") != nil // the files may be all that is wanted
	if !named && c.get(library.Path) != nil || c.spread {
		n.Traits |= library.Unsure
	}
	if c.Layout == library.Publishes {
		in.layPublished(c, n)
	} else if c.Layout != 0 {
		in.layFile(c, n)
		in.recall(n)
	}
	if side, known := portionOf(c.get(library.Portion)); known {
		return in.node(in.part(n, in.publishedSplit(c), side))
	}
	return n
}

// portionOf numbers the parts that a data set is published in.
func portionOf(v value) (side int, known bool) {
	switch name, _ := asText(v); {
	case equal(v, yes) || name == "train" || name == "training":
		return 0, true
	case equal(v, no) || name == "test":
		return 1, true
	case name == "valid" || name == "val" || name == "validation":
		return 2, true
	}
	return 0, false
}

func (in *interpreter) publishedSplit(c *invocation) *Node {
	split := in.emit(library.Split, library.Inert, in.nodeOf(none))
	split.Name, split.Row = c.name, c.Row
	return split
}

func (in *interpreter) loadSplit(c *invocation) value {
	data, split := in.load(c), in.publishedSplit(c)
	data.Traits |= library.Unsure // many sets are loaded by this one name
	pair := func(index int) value { return in.tuple(in.part(data, split, index), in.part(data, split, index)) }
	return in.tuple(pair(0), pair(1))
}

func (in *interpreter) save(c *invocation) *Node {
	data := in.node(c.receiver)
	if file, named := asText(c.get(library.Path)); named {
		in.saved[path.Clean(file)] = data
		in.writeOutside(path.Clean(file), path.Clean(file))
	}
	n := in.emit(library.Output, library.Inert, data)
	if _, known := in.readKeys(c, n, data); known {
		n.Flow = KeysOnly
	}
	return n
}

// bundle packs features with their target.
func (in *interpreter) bundle(c *invocation) *Node {
	features, target := c.get(library.Data), c.get(library.Target)
	if pair, known := in.items(features); known && len(pair) == 2 && target == nil {
		features, target = pair[0], pair[1]
	}
	data := in.features(features)
	if rows := c.get(library.RowKeys); !isNone(rows) {
		data = in.derive(library.Take, data, in.nodeOf(rows))
	}
	if data.Op == library.Bundle && target == nil {
		return in.derive(library.Bundle, data.Inputs[0], data.Inputs[1]).with(data.Traits).as(c.Returns)
	}
	n := in.derive(library.Bundle, data, in.nodeOf(target)).with(c.Traits).as(c.Returns)
	if c.Layout == library.Models {
		in.formula(c, n, data)
	}
	return n
}

// features returns the input of a model, which for a network can be a list of tables with the same rows.
func (in *interpreter) features(v value) *Node {
	if list, ok := v.(*container); ok && !in.contents(list).open {
		if tables := in.gather(nil, list); len(tables) > 0 && tables[0].HasRows() && tables[0].Type != library.Element {
			return in.emit(library.Join, library.Array, tables...).with(library.Mixes)
		}
	}
	return in.asTable(v)
}

// dataset returns the rows that the user's own PyTorch data set serves.
func (in *interpreter) dataset(self *instance) *Node {
	index := in.emit(library.Generate, library.Number)
	index.Summary, index.round = true, index.ID
	item := in.callMethod(self, "__getitem__", positional(in.newObject(index)))
	if items, known := in.items(item); known && len(items) > 0 {
		item = items[0]
	}
	row := in.nodeOf(item)
	for n := row; n.Type == library.Element && len(n.Inputs) > 0; n = n.Inputs[0] {
		if n.Op == library.Item && len(n.Inputs) == 2 && n.Inputs[1] == index {
			return in.derive(library.Collect, n.Inputs[0], row).as(library.Batches)
		}
	}
	return in.derive(library.Map, in.node(self.self)).as(library.Batches)
}
