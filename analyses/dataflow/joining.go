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
	case len(tables) != 2 || slices.ContainsFunc(tables, (*schema.Table).Unnamed):
	case c.Layout == library.Merges && n.Type == library.PolarsFrame:
		in.mergePolars(c, n, tables[0], tables[1])
	case c.Layout == library.Merges:
		in.mergeColumns(c, n, tables[0], tables[1])
	case c.Layout == library.JoinsIndex:
		in.joinIndex(c, n, tables[0], tables[1])
	}
}

func (in *interpreter) stack(c *invocation, n *Node, tables []*schema.Table) {
	renumbers, known := in.option(c, "ignore_index", false)
	sorts, sure := in.option(c, "sort", false)
	how, _ := textOption(c, "join", "outer")
	switch {
	case n.Op == library.Join && !isNone(c.named("keys")):
		n.Schema = schema.Nested(in.place.Cell)
	case how != "outer" || !isNone(c.named("keys")) || n.Type == library.PolarsFrame && c.named("how") != nil:
	case n.Op == library.Join && known && !renumbers:
		n.laidOut(schema.Beside(in.place.Cell, tables), Intact)
	case n.Op == library.Concat && !slices.ContainsFunc(tables, func(t *schema.Table) bool { return t.Single }):
		n.laidOut(schema.Stacked(in.place.Cell, tables), Intact)
		if n.Schema.Ordered = n.Schema.Ordered && sure && !sorts; renumbers {
			n.Schema = n.Schema.Renumbered()
		}
	}
}

// mergeKeys reads the keys of both sides. One that has none is given as nil.
func (in *interpreter) mergeKeys(c *invocation, n *Node) (names [2][]string, known bool) {
	on := [2]value{c.named("left_on"), c.named("right_on")}
	if !isNone(c.named("on")) {
		on = [2]value{c.named("on"), c.named("on")}
	}
	known = true
	for side, key := range on {
		in.read(n, n.Inputs[side], key, true)
		names[side] = in.names(key)
		known = known && (isNone(key) || names[side] != nil)
	}
	return names, known
}

// mergePolars does polars' join. Only the kinds whose keys have stood the same in all versions are followed.
func (in *interpreter) mergePolars(c *invocation, n *Node, left, right *schema.Table) {
	names, known := in.mergeKeys(c, n)
	suffix, sure := textOption(c, "suffix", "_right")
	if !known || !sure || c.named("coalesce") != nil {
		return
	}
	switch how, _ := textOption(c, "how", "inner"); how {
	case "semi", "anti":
		right = schema.Closed(nil)
		fallthrough
	case "inner", "left", "cross":
		suffixes := [2]string{"", suffix}
		right = right.Without(schema.Removal{Fate: schema.Dropped, Node: n.ID}, names[1]...)
		in.joined(c, n, schema.Merged(in.place.Cell, left, right, nil, suffixes), names, suffixes, how)
	}
}

func (in *interpreter) mergeColumns(c *invocation, n *Node, left, right *schema.Table) {
	names, known := in.mergeKeys(c, n)
	suffixes, sure := in.suffixes(c)
	if !known || !sure {
		return
	}
	leftIndex, leftSure := in.option(c, "left_index", false)
	rightIndex, rightSure := in.option(c, "right_index", false)
	byIndex := leftIndex || rightIndex || !leftSure || !rightSure
	how, howKnown := textOption(c, "how", "inner")
	natural := names[0] == nil && names[1] == nil && !leftIndex && !rightIndex && how != "cross"
	if natural && (byIndex || !howKnown) {
		return
	}
	if natural {
		shared := slices.DeleteFunc(schema.Names(left.Columns), func(name string) bool { return !slices.Contains(schema.Names(right.Columns), name) })
		names, suffixes = [2][]string{shared, shared}, [2]string{}
	}
	var shared []string
	for i := range min(len(names[0]), len(names[1])) {
		if names[0][i] == names[1][i] {
			shared = append(shared, names[0][i])
		}
	}
	keys := slices.Concat(names[0], names[1])
	t := schema.Merged(in.place.Cell, left.Untyped(keys), right.Untyped(keys), shared, suffixes)
	if natural && (!left.Complete() || !right.Complete()) { // any column may be a key
		t = t.Typed(schema.Unknown)
	}
	isLevel := func(key string) bool { return left.HasLevel(key) || right.HasLevel(key) }
	if byIndex {
		t = maybeKeys(t, keys)
	} else if !left.OtherIndex && !right.OtherIndex && !slices.ContainsFunc(keys, isLevel) {
		t = t.Renumbered()
	}
	in.joined(c, n, in.indicated(c, t), names, suffixes, how)
	n.detail.AllKeys = natural && (!left.Complete() || !right.Complete())
	if leftIndex && rightIndex {
		expectUniqueIndexes(n, left, right)
	}
}

// indicated adds the column that tells which side each row is from.
func (in *interpreter) indicated(c *invocation, t *schema.Table) *schema.Table {
	name, isName := asText(c.named("indicator"))
	switch adds, known := in.option(c, "indicator", false); {
	case !known:
		return t.Widened(in.place.Cell)
	case !adds:
		return t
	case !isName:
		name = "_merge"
	}
	return t.Set(schema.Column{Name: name, Type: schema.Category})
}

func (in *interpreter) suffixes(c *invocation) (suffixes [2]string, known bool) {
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
	t := maybeKeys(schema.Merged(in.place.Cell, left.Untyped(keys), right.Untyped(keys), nil, suffixes), keys)
	levels := schema.Names(left.Index)
	sameIndex := len(levels) <= 1 && slices.Equal(levels, schema.Names(right.Index))
	if how == "left" && !left.OtherIndex && !right.OtherIndex && (keys != nil || sameIndex) {
		t = t.Indexed(schema.Named(levels))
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
