package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
)

// seriesName returns the name of the column that a series becomes.
func (in *interpreter) seriesName(c *invocation, t *schema.Table) (string, bool) {
	if !t.Single {
		return "", false
	}
	name := t.Columns[0].Name
	if given := c.named("name"); given != nil {
		name, _ = asText(given)
	}
	return name, name != ""
}

func (in *interpreter) resetIndex(c *invocation, data *Node, t *schema.Table) *schema.Table {
	drops, known := in.option(c, "drop", false)
	partly := !isNone(c.named("level")) || c.named("names") != nil || c.named("allow_duplicates") != nil
	switch {
	case known && drops && partly:
		return t.Indexed(nil)
	case known && drops:
		return t.Renumbered()
	case !known && t.Single:
		return nil
	case !known || partly:
		return t.Indexed(nil).ResetIndex(in.place.Cell).Indexed(nil)
	}
	reset := func(t *schema.Table) *schema.Table {
		if t.Single {
			name, _ := in.seriesName(c, t)
			t = t.Series(schema.Column{Name: name, Type: t.Type()})
		}
		return t.ResetIndex(in.place.Cell)
	}
	if name := talliedName(data); name != "" { // pandas 1 gave the name to the counts, and later versions give it to the index
		old := schema.Closed(nil).Series(schema.Column{Name: name})
		index := old.Indexed([]schema.Column{{Name: name}})
		counts, shares := index.Series(schema.Column{Name: "count"}), index.Series(schema.Column{Name: "proportion"})
		return schema.Either(in.place.Cell, reset(old), schema.Either(in.place.Cell, reset(counts), reset(shares)))
	}
	return reset(t)
}

// talliedName returns the name of the column whose values n counts, or "".
func talliedName(n *Node) string {
	if n.Op != library.Aggregate || n.Row == nil || n.Row.Layout != library.Tallies || len(n.Inputs) != 1 {
		return ""
	}
	if t := n.Inputs[0].Schema; t != nil && t.Single {
		return t.Columns[0].Name
	}
	return ""
}

// nameIndex does rename_axis.
func (in *interpreter) nameIndex(c *invocation, n *Node, t *schema.Table) {
	if c.named("columns") != nil {
		return
	}
	var levels []schema.Column
	if name, ok := asText(c.named("mapper")); ok {
		levels = []schema.Column{{Name: name}}
	}
	n.laidOut(t.Indexed(levels), Intact)
}

// setIndex lays out the node that drops the columns which become the index.
func (in *interpreter) setIndex(c *invocation, n, data *Node, keys value) {
	t := in.table(data)
	if t == nil || t.Single {
		return
	}
	drops, known := in.option(c, "drop", true)
	appends, both := in.option(c, "append", false)
	givesLabels := in.typeOf(keys) == library.Series || in.typeOf(keys) == library.Index
	n.edit().Keys, n.detail.AllKeys = n.Columns, n.Columns == nil && !givesLabels
	switch levels := t.Select(n.Columns).Columns; {
	case n.detail.AllKeys || !known || in.mayPickLevels(n, t, keys):
		n.Schema = in.some(t).Indexed(nil)
	case n.Columns == nil:
		n.Schema = t.Indexed(nil)
	default:
		if drops {
			t = t.Without(schema.Removal{Fate: schema.Indexed, Node: n.ID}, n.Columns...)
		}
		if appends || !both {
			levels = nil
		}
		n.Schema = t.Indexed(levels)
	}
	if verifies, _ := in.option(c, "verify_integrity", false); verifies {
		n.expectUnique(data, n.Columns, Raises)
	}
}

func (n *Node) expectUnique(data *Node, key []string, effect Effect) {
	if len(key) > 0 && !slices.Contains(key, "") {
		n.expect(data, key[:1], schema.Test{Kind: schema.Unique, With: key[1:]}, effect)
	}
}
