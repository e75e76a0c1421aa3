package dataflow

import (
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// constants returns the strings that v is, or holds as items or as keys.
func (in *interpreter) constants(v value) (found []*frontend.Constant) {
	items, _ := in.items(v)
	if isConstant(v) {
		items = []value{v}
	}
	for _, item := range items {
		if c := constantOf(item); c != nil && c.Kind == frontend.String {
			found = append(found, c)
		}
	}
	return found
}

// hasColumns reports whether a string picks one of n's columns, and not a row.
func hasColumns(n *Node) bool {
	switch n.Type {
	case library.Frame, library.Groups, library.PolarsFrame, library.PolarsGroups, library.Element, library.Unknown, library.Plotter,
		library.Array: // a transformer can be set to return a frame
		return n.Schema != nil && !n.Schema.Single
	}
	return false
}

// read notes that by uses the columns of data that key names.
func (in *interpreter) read(by, data *Node, key value, level bool) {
	if in.table(data); !hasColumns(data) {
		return
	}
	for _, name := range in.constants(key) {
		in.graph.Reads = append(in.graph.Reads, Read{
			Name: name.Text, At: in.placeOfName(by, name, name.Text), Data: data, By: by, Table: data.Schema,
			Level: level, Listed: name.Span == fromTable,
		})
	}
}

// readMentions notes the names in a string of code, and returns them.
func (in *interpreter) readMentions(by, data *Node, code *frontend.Constant, mentions []schema.Mention) []string {
	names := make([]string, len(mentions))
	for i, mention := range mentions {
		if names[i] = mention.Name; in.table(data) != nil && hasColumns(data) {
			in.graph.Reads = append(in.graph.Reads, Read{
				Name: mention.Name, At: in.placeOfName(by, code, mention.Name), Data: data, By: by, Table: data.Schema, Level: true,
			})
		}
	}
	return names
}

// placeOfName returns where a name stands in the code of an operation, or else the place of that code.
func (in *interpreter) placeOfName(by *Node, literal *frontend.Constant, name string) Place {
	at := by.Place
	if literal.Start < at.Start || literal.End > at.End || literal.Start >= literal.End {
		return at
	}
	written := in.graph.Sources[at.Cell][literal.Start:literal.End]
	switch offset := strings.Index(written, name); {
	case offset < 0 || name == "":
	case literal.Text == name:
		at.Span = literal.Span
	default:
		at.Start, at.End = literal.Start+int32(offset), literal.Start+int32(offset+len(name))
	}
	return at
}

// readKeys notes the columns that a call looks at, and returns them if they are all known.
func (in *interpreter) readKeys(c *invocation, n, data *Node) (keys []string, known bool) {
	given := false
	known = !c.spread
	for _, arg := range c.list {
		if arg.param == "" || isNone(arg.value) || !hasWord(c.Keys, arg.param) {
			continue
		}
		given = true
		parts, closed := in.items(arg.value)
		if list, ok := arg.value.(*container); !closed || ok && list.kind == frontend.Mapping && c.Sense != library.Casts {
			parts = []value{arg.value}
		}
		for _, part := range parts {
			if name, ok := asText(part); ok {
				keys = append(keys, name)
				in.read(n, data, part, true)
			} else if t := in.typeOf(part); t != library.Series && t != library.Index && t != library.Expression {
				known, n.edit().AllKeys = false, true
			} else {
				known = false
			}
		}
	}
	if n.edit().Keys = keys; c.spread || !given && c.Traits.Has(library.EveryKey) {
		n.detail.AllKeys = true
	}
	return keys, known && given
}

func hasWord(words, word string) bool {
	for w := range strings.FieldsSeq(words) {
		if w == word {
			return true
		}
	}
	return false
}

// formula notes the columns that a model's formula names. Python's variables and functions can stand in it too.
func (in *interpreter) formula(c *invocation, by, data *Node) {
	code := constantOf(c.named("formula"))
	if code == nil {
		in.mentionStrings(c.arguments)
		return
	}
	mentions, understood := schema.ReadFormula(code.Text)
	rest := []byte(code.Text)
	for _, mention := range mentions {
		if by.edit().Keys = append(by.edit().Keys, mention.Name); in.variable(mention.Name) == nil {
			in.readMentions(by, data, code, []schema.Mention{mention})
			clear(rest[mention.Start:mention.End])
		}
	}
	in.mentionWords(string(rest))
	if understood && len(c.list) == 2 && !c.spread {
		by.Flow = KeysOnly
	}
	for _, arg := range c.list {
		if arg.param != "formula" {
			in.mentionStrings(positional(arg.value))
		}
	}
}

// plot notes the columns that a plot draws. One that names its values draws no others.
func (in *interpreter) plot(c *invocation) *Node {
	var data *Node
	for _, arg := range c.list {
		if t := in.typeOf(arg.value); (t == library.Frame || t == library.Plotter) && (data == nil || arg.name == "data") {
			data = in.nodeOf(arg.value)
		}
	}
	if data == nil {
		return in.emit(library.Output, library.Inert, in.gatherArguments(c.arguments)...)
	}
	n := in.emit(library.Output, library.Inert, data)
	narrow := c.named("y") != nil || c.named("column") != nil || c.name != "__call__" && c.receiver == nil && isConstant(c.named("x"))
	for _, arg := range c.list {
		if hasWord(c.Keys, arg.param) && (arg.name != "" || in.typeOf(c.at(0)) != library.Frame || c.receiver != nil) {
			in.read(n, data, arg.value, true)
		}
		names := in.names(arg.value)
		n.edit().Keys = append(n.edit().Keys, names...)
		if t := in.typeOf(arg.value); names == nil && !isConstant(arg.value) && t != library.Inert && in.nodeOf(arg.value) != data {
			narrow = narrow && t == library.Series
		}
	}
	if narrow && !c.spread && !c.Traits.Has(library.EveryKey) {
		n.Flow = KeysOnly
	}
	return n
}
