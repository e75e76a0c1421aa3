package dataflow

import (
	"slices"
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
)

// layCombined works out the columns of the node that combines its inputs.
func (in *interpreter) layCombined(c *invocation, n *Node) {
	tables := make([]*schema.Table, len(n.Inputs))
	for i, input := range n.Inputs {
		if input.Type != library.Frame && input.Type != library.Series && input.Type != library.PolarsFrame {
			return
		}
		tables[i] = in.table(input)
	}
	switch {
	case c.spread || n.Op == library.Opaque:
	case c.Layout == library.Stacks:
		in.stack(c, n, tables)
	case len(tables) != 2 || slices.ContainsFunc(tables, func(t *schema.Table) bool { return t.Single && t.Columns[0].Name == "" }):
	case c.Layout == library.Merges:
		in.mergeColumns(c, n, tables[0], tables[1])
	case c.Layout == library.JoinsIndex:
		in.joinIndex(c, n, tables[0], tables[1])
	}
}

func (in *interpreter) stack(c *invocation, n *Node, tables []*schema.Table) {
	renumbers, known := in.option(c, "ignore_index", false)
	sorts, _ := in.option(c, "sort", false)
	how, _ := textOption(c, "join", "outer")
	switch {
	case how != "outer" || !isNone(c.named("keys")) || n.Type == library.PolarsFrame && c.named("how") != nil:
	case n.Op == library.Join && known && !renumbers:
		n.laidOut(schema.Beside(in.place.Cell, tables), Intact)
	case n.Op == library.Concat && !slices.ContainsFunc(tables, func(t *schema.Table) bool { return t.Single }):
		n.laidOut(schema.Stacked(in.place.Cell, tables), Intact)
		if n.Schema.Ordered = n.Schema.Ordered && !sorts; renumbers {
			n.Schema = n.Schema.Indexed([]schema.Column{})
		}
	}
}

func (in *interpreter) mergeColumns(c *invocation, n *Node, left, right *schema.Table) {
	suffixes, known := in.suffixes(c, n)
	on := [2]value{c.named("left_on"), c.named("right_on")}
	if !isNone(c.named("on")) {
		on = [2]value{c.named("on"), c.named("on")}
	}
	names := [2][]string{in.names(on[0]), in.names(on[1])}
	byIndex := c.named("left_index") != nil || c.named("right_index") != nil
	how, _ := textOption(c, "how", "inner")
	natural := isNone(on[0]) && isNone(on[1]) && !byIndex && how != "cross"
	for side, key := range on {
		in.read(n, n.Inputs[side], key, true)
		known = known && (isNone(key) || names[side] != nil)
	}
	if !known || n.Type == library.PolarsFrame && (how != "inner" && how != "left" || c.named("on") == nil || c.named("coalesce") != nil) {
		return
	}
	var shared []string
	for i := 0; i < len(names[0]) && i < len(names[1]); i++ {
		if names[0][i] == names[1][i] {
			shared = append(shared, names[0][i])
		}
	}
	if natural {
		suffixes = [2]string{}
		shared = slices.DeleteFunc(schema.Names(left.Columns), func(name string) bool { return !slices.Contains(schema.Names(right.Columns), name) })
		names = [2][]string{shared, shared}
	}
	t := schema.Merged(in.place.Cell, left, right, shared, suffixes)
	if byIndex {
		t = maybeKeys(t, slices.Concat(names[0], names[1]))
	} else if !left.OtherIndex && !right.OtherIndex && !slices.ContainsFunc(slices.Concat(names[0], names[1]), func(key string) bool {
		return left.HasLevel(key) || right.HasLevel(key)
	}) {
		t = t.Indexed([]schema.Column{})
	}
	if name, isText := asText(c.named("indicator")); isText {
		t = t.Set(schema.Column{Name: name, Type: schema.Category})
	} else if adds, known := in.option(c, "indicator", false); adds || !known {
		t = t.Set(schema.Column{Name: "_merge", Type: schema.Category, Maybe: !known})
	}
	in.joined(c, n, t, names, suffixes, how)
	n.detail.AllKeys = natural && (!left.Complete() || !right.Complete())
	leftIndex, _ := in.option(c, "left_index", false)
	if rightIndex, _ := in.option(c, "right_index", false); leftIndex && rightIndex {
		expectUniqueIndexes(n, left, right)
	}
}

func (in *interpreter) suffixes(c *invocation, n *Node) (suffixes [2]string, known bool) {
	if n.Type == library.PolarsFrame {
		suffixes[1], known = textOption(c, "suffix", "_right")
		return suffixes, known
	}
	if c.named("suffixes") == nil {
		return [2]string{"_x", "_y"}, true
	}
	given, known := in.items(c.named("suffixes"))
	if !known || len(given) != 2 || !allConstant(given) {
		return suffixes, false
	}
	return [2]string{constantOf(given[0]).Text, constantOf(given[1]).Text}, true
}

func (in *interpreter) joinIndex(c *invocation, n *Node, left, right *schema.Table) {
	before, known := textOption(c, "lsuffix", "")
	after, both := textOption(c, "rsuffix", "")
	how, _ := textOption(c, "how", "left")
	keys, suffixes := in.names(c.named("on")), [2]string{before, after}
	if in.read(n, n.Inputs[0], c.named("on"), true); !known || !both || keys == nil && !isNone(c.named("on")) {
		return
	}
	t := maybeKeys(schema.Merged(in.place.Cell, left, right, nil, suffixes), keys)
	if how == "left" && !left.OtherIndex && !right.OtherIndex && (keys != nil || len(left.Index) <= 1 && slices.Equal(schema.Names(left.Index), schema.Names(right.Index))) {
		t = t.Indexed(append([]schema.Column{}, schema.Named(schema.Names(left.Index))...))
	}
	in.joined(c, n, t, [2][]string{keys, nil}, suffixes, how)
	if keys == nil {
		expectUniqueIndexes(n, left, right)
	}
}

// maybeKeys allows for the column that pandas adds for a key which meets an index and gets a suffix.
func maybeKeys(t *schema.Table, keys []string) *schema.Table {
	for _, key := range keys {
		t = t.Set(schema.Column{Name: key, Maybe: !t.Has(key)})
	}
	return t
}

// joined finishes a join of two tables by the given keys, which are nil for a side's index.
func (in *interpreter) joined(c *invocation, n *Node, t *schema.Table, keys [2][]string, suffixes [2]string, how string) {
	d := n.laidOut(t, Intact).edit()
	d.Keys, d.Suffixes = slices.Concat(keys[0], keys[1]), suffixes[:]
	validation, _ := asText(c.named("validate"))
	sides := [2]bool{
		strings.HasPrefix(validation, "1") || strings.HasPrefix(validation, "one"),
		strings.HasSuffix(validation, "1") || strings.HasSuffix(validation, "one"),
	}
	for side, own := range []string{"left", "right"} {
		if how != own && how != "outer" {
			d.Thinned |= 1 << side
		}
		if keys[side] == nil {
			keys[side] = schema.Names(in.table(n.Inputs[side]).Index)
		}
		if sides[side] {
			n.expectUnique(n.Inputs[side], keys[side], Raises)
		}
	}
}

// expectUniqueIndexes is for a join of two indexes. The left one counts only if it is the one that its file was
// loaded with: one that is set for the join is often many-to-one on purpose.
func expectUniqueIndexes(n *Node, left, right *schema.Table) {
	if len(left.Index) != len(right.Index) {
		return
	}
	n.expectUnique(n.Inputs[1], schema.Names(right.Index), Repeats)
	if len(left.Index) > 0 && !left.WasColumn(left.Index[0].Name) {
		n.expectUnique(n.Inputs[0], schema.Names(left.Index), Repeats)
	}
}
