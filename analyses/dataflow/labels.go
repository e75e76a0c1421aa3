package dataflow

import (
	"regexp"
	"slices"
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// fromTable stands for the place of a name that was taken from a table, and not from the code.
var fromTable = frontend.Span{Start: -1, End: -1}

func label(name string) *frontend.Constant {
	return &frontend.Constant{Span: fromTable, Kind: frontend.String, Text: name}
}

func (in *interpreter) labelList(names []string) *container {
	items := make([]value, len(names))
	for i, name := range names {
		items[i] = label(name)
	}
	in.steps += len(names)
	return in.newContainer(frontend.List, &contents{items: items})
}

// knownLabels returns the names that v lists, if it is the known columns of a table or was made from them.
func (in *interpreter) knownLabels(v value) []string {
	if o, ok := v.(*object); ok {
		if n := in.node(o); n.Type == library.Labels && n.Op != library.Choice && n.Op != library.Touch && n.Columns != nil {
			n.Escapes = true // what is done with the names no longer leads back to it
			return n.Columns
		}
	}
	return nil
}

// onLabels computes a call on the names of columns. The result keeps the table only while it lists all of it.
func (in *interpreter) onLabels(c *invocation, n, data *Node) {
	names := data.Columns
	if data.Op == library.Choice || data.Op == library.Touch {
		return
	}
	switch step, test := in.textStep(c), in.textTest(c); {
	case c.Layout == library.Lists:
		n.Schema, n.Columns = data.Schema, names
		n.Traits |= data.Traits & library.PerColumn
	case names == nil:
	case step != nil:
		n.Columns = relabeled(names, step)
	case test != nil:
		pickLabels(n, names, test)
	case c.Sense == library.DropsLabels:
		n.Columns = remaining(names, in.names(c.named("values")))
	case c.Layout == library.Subtracts && len(c.list) == 2:
		n.Columns = remaining(names, in.names(c.named("other")))
		slices.Sort(n.Columns)
	}
}

// remaining returns names less the dropped ones, or nil if none are known to be dropped.
func remaining(names, dropped []string) []string {
	if len(dropped) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(dropped, name) })
}

// relabeled returns names after a step, or nil if that is not known.
func relabeled(names []string, step *schema.Step) []string {
	changed := make([]string, len(names))
	for i, name := range names {
		switch step.Action {
		case schema.Lower:
			changed[i] = strings.ToLower(name)
		case schema.Upper:
			changed[i] = strings.ToUpper(name)
		case schema.Substitute:
			changed[i] = strings.ReplaceAll(name, step.Old[0].(string), step.New[0].(string))
		case schema.Strip:
			if changed[i] = strings.TrimSpace(name); step.Old != nil {
				changed[i] = strings.Trim(name, step.Old[0].(string))
			}
		default:
			return nil
		}
	}
	return changed
}

// textTest returns what a call asks of each name, or nil if that is not known.
func (in *interpreter) textTest(c *invocation) func(string) bool {
	pattern, known := asText(c.named("pat"))
	switch {
	case c.Sense == library.IsIn && in.names(c.named("values")) != nil:
		values := in.names(c.named("values"))
		return func(name string) bool { return slices.Contains(values, name) }
	case !known || len(c.list) != 2:
	case c.Sense == library.StartsWith:
		return func(name string) bool { return strings.HasPrefix(name, pattern) }
	case c.Sense == library.EndsWith:
		return func(name string) bool { return strings.HasSuffix(name, pattern) }
	case c.Sense == library.Contains && regexp.QuoteMeta(pattern) == pattern:
		return func(name string) bool { return strings.Contains(name, pattern) }
	}
	return nil
}

func pickLabels(mask *Node, names []string, test func(string) bool) {
	picks := make([]bool, len(names))
	for i, name := range names {
		picks[i] = test(name)
	}
	mask.edit().picks = picks
}

// located returns the names that key picks by position, by a mask or as a range of labels. It returns nil if
// they are not known.
func (in *interpreter) located(names []string, key value, byLabel bool) value {
	if names == nil {
		return nil
	}
	if o, ok := key.(*object); ok {
		picks := in.node(o).Details().picks
		if len(picks) != len(names) {
			return nil
		}
		in.node(o).Escapes = true
		var picked []string
		for i, name := range names {
			if picks[i] {
				picked = append(picked, name)
			}
		}
		return in.labelList(picked)
	}
	all := in.contents(in.labelList(names))
	if s, ok := key.(*sliceValue); ok {
		if byLabel {
			s = labelRange(names, s)
		}
		if s == nil || !isNone(s.step) || !allConstant([]value{s.lower, s.upper}) {
			return nil
		}
		if part := in.sliced(all, s); !part.open {
			return in.newContainer(frontend.List, part)
		}
		return nil
	}
	if i, ok := all.position(key); ok && !byLabel {
		return all.items[i]
	}
	positions, known := in.items(key)
	picked := &contents{}
	for _, position := range positions {
		i, ok := all.position(position)
		if known = known && ok; ok {
			picked.items = append(picked.items, all.items[i])
		}
	}
	if !known || byLabel {
		return nil
	}
	return in.newContainer(frontend.List, picked)
}

// labelRange returns a slice by labels, which holds its end, as one by positions.
func labelRange(names []string, s *sliceValue) *sliceValue {
	positions := &sliceValue{s.lower, s.upper, s.step}
	for past, bound := range []*value{&positions.lower, &positions.upper} {
		if isNone(*bound) {
			continue
		}
		name, _ := asText(*bound)
		i := slices.Index(names, name)
		if i < 0 {
			return nil
		}
		*bound = integer(i + past)
	}
	return positions
}

// relabel gives the columns of data new names, which are nil if they are not known.
func (in *interpreter) relabel(data *Node, names []string) *Node {
	t := in.table(data)
	old := t.Exact()
	if names == nil || len(old) != len(names) || hasRepeats(old) {
		n := in.derive(library.Map, data).with(library.Mixes)
		if n.Type != library.PolarsFrame && !in.mayBePolars(n) {
			n.Type = library.Frame
		}
		if names != nil && t != nil {
			n.Schema = t.With(schema.Named(names))
		}
		return n
	}
	pairs := []string{}
	for i, name := range names {
		if name != old[i] {
			pairs = append(pairs, old[i], name)
		}
	}
	return in.renamed(data, pairs)
}

func hasRepeats(names []string) bool {
	return len(names) > 1 && len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names)
}

// mapLabels returns what a function makes of the name of each column, or nil if that is not known.
func (in *interpreter) mapLabels(data *Node, f func(name value) value) []string {
	names := in.table(data).Exact()
	if names == nil || len(names) > maxItems {
		return nil
	}
	for i, name := range names {
		var ok bool
		if names[i], ok = asText(f(label(name))); !ok {
			return nil
		}
	}
	return names
}

// relabelUnseen is for a change to the columns or the index of a frame through the object that lists them.
func (in *interpreter) relabelUnseen(frame *object, which library.Type) {
	data := in.node(frame)
	n := in.derive(library.Map, data)
	if t := in.table(data); t != nil && which == library.Index {
		n.laidOut(t.Indexed(nil), Intact)
	}
	in.update(frame, n)
}

// labelItem returns a subscript of the known names in labels.
func (in *interpreter) labelItem(labels *object, key value) value {
	picked := in.located(in.knownLabels(labels), key, false)
	if isConstant(picked) {
		return picked
	}
	n := in.derive(library.Map, in.node(labels), in.gather(nil, key)...).with(library.Mixes)
	if n.Columns = in.names(picked); in.isLabel(key) {
		n.Traits |= library.Single
	}
	return in.newObject(n)
}
