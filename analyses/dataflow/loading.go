package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// layFile gives a Load the columns that its call and the header of its file tell.
func (in *interpreter) layFile(c *invocation, n *Node) {
	source := &schema.Source{Reader: c.name, Polars: c.Returns == library.PolarsFrame}
	for _, arg := range c.list {
		if arg.role == library.Path {
			source.Path, _ = asText(arg.value)
		} else {
			source.Options = withOption(source.Options, arg.param, in.optionValue(arg.value, maxNesting))
		}
	}
	if c.spread || c.named("") != nil {
		source.Options = withOption(source.Options, "**", schema.Unsure{})
	}
	header := schema.Header{}
	if in.moved {
		source.Path = ""
	}
	if other, replaced := in.program.Substitutes[source.Path]; replaced {
		source.Path = other
	}
	if in.program.Files != nil {
		header = in.program.Files.Header(source)
	}
	n.edit().Source, n.detail.Header = source, &header
	t := &schema.Table{Columns: header.Columns, Ordered: header.Ordered, Index: schema.Named(header.Index)}
	if !header.Complete || header.Fault != nil {
		t.Rest = &schema.Remainder{Cell: in.place.Cell}
	}
	if source.IsNumbered() {
		t.Rest = schema.Closed(nil).Some(in.place.Cell).Rest // none of them has a name
	}
	_, indexed := source.Options["index_col"]
	_, unseen := source.Options["**"]
	t.OtherIndex = slices.Contains(header.Index, "") || !header.Read && (c.Layout == library.Restores || unseen || indexed && header.Index == nil)
	n.Schema = t
}

func withOption(options map[string]any, name string, option any) map[string]any {
	if options == nil {
		options = map[string]any{}
	}
	options[name] = option
	return options
}

// optionValue returns an argument in the form of schema.Source.
func (in *interpreter) optionValue(v value, depth int) any {
	if plain, known := scalar(v); known {
		return plain
	}
	if s, ok := v.(*symbol); ok {
		return schema.TypeName(s.name)
	}
	items, known := in.items(v)
	if !known || depth == 0 {
		return schema.Unsure{}
	}
	if dict, ok := v.(*container); ok && dict.kind == frontend.Mapping {
		entries := map[any]any{}
		for i, key := range items {
			entries[in.optionValue(key, 0)] = in.optionValue(in.contents(dict).items[i], depth-1)
		}
		return entries
	}
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = in.optionValue(item, depth-1)
	}
	return list
}

// layPublished gives a built-in data set its columns.
func (in *interpreter) layPublished(c *invocation, n *Node) {
	name, _ := asText(c.get(library.Path))
	features, targets := library.SklearnColumns(c.name)
	if columns := library.SeabornColumns(name); columns != nil && len(c.list) == 1 && !c.spread {
		n.Schema = schema.Closed(columns)
	} else if framed, _ := in.option(c, "as_frame", false); framed && features != nil {
		n.Schema = schema.Closed(slices.Concat(features, targets))
	}
}

// layMember lays out a member of one of scikit-learn's data sets.
func layMember(name string, n, set *Node) {
	features, _ := library.SklearnColumns(set.Name)
	switch {
	case set.Op != library.Load || features == nil:
	case name == "feature_names":
		n.Columns = schema.Names(features)
	case name == "frame" && set.Schema != nil:
		n.Type, n.Schema = library.Frame, set.Schema
	case name == "data" && set.Schema != nil:
		n.Type, n.Schema = library.Frame, schema.Closed(features)
	}
}
