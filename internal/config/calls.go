package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/internal/rules"
)

// call is a row of the library tables, as a team writes it.
type call struct {
	Names   []string `toml:"names"`
	Like    string   `toml:"like"`
	Op      string   `toml:"op"`
	Params  string   `toml:"params"`
	Returns string   `toml:"returns"`
	Traits  []string `toml:"traits"`
	Learns  string   `toml:"learns"`
}

// operations are those that make sense for a plain function, each with what its row has unless the team says otherwise.
func operations() map[string]library.Row {
	rows := map[string]library.Row{}
	for _, op := range []library.Op{
		library.Map, library.Rescale, library.Encode, library.Window, library.Reorder, library.Trim, library.Subset, library.Oversample,
	} {
		rows[op.String()] = library.Row{Op: op, Params: "data"}
	}
	for _, row := range []library.Row{
		{Op: library.Load, Params: "path", Returns: library.Frame},
		{Op: library.Aggregate, Params: "data", Returns: library.Array},
		{Op: library.Construct, Returns: library.Transformer},
		{Op: library.Metric, Returns: library.Array},
		{Op: library.Output, Returns: library.Inert},
	} {
		rows[row.Op.String()] = row
	}
	return rows
}

func types(op library.Op) map[string]library.Type {
	all := []library.Type{library.Frame, library.PolarsFrame, library.Series, library.Array, library.Number, library.Inert}
	if op == library.Construct {
		all = []library.Type{library.Transformer, library.Model, library.Sampler}
	}
	named := map[string]library.Type{}
	for _, t := range all {
		named[t.String()] = t
	}
	return named
}

func traits() map[string]library.Trait {
	return map[string]library.Trait{
		"InPlace": library.InPlace, "Mixes": library.Mixes, "Random": library.Random, "Copies": library.Copies,
		"Stateless": library.Stateless, "Vocabulary": library.Vocabulary,
	}
}

func describe(calls []call) (*library.Custom, error) {
	if len(calls) == 0 {
		return nil, nil
	}
	custom := new(library.Custom)
	for i, c := range calls {
		row, name, err := c.row()
		if len(c.Names) == 0 {
			err = errors.New("it has no names")
		}
		for _, path := range c.Names {
			dot := strings.LastIndexByte(path, '.')
			if dot <= 0 || dot == len(path)-1 {
				err = fmt.Errorf("%q must be a module and a name in it, such as \"acme.io.load\"", path)
			}
			custom.Describe(path, row, cmp.Or(name, path[dot+1:]))
		}
		if err != nil {
			return nil, fmt.Errorf("entry %d of calls: %w", i+1, err)
		}
	}
	return custom, nil
}

// row also returns the name of the built-in function that the call is like, if it is like one.
func (c *call) row() (row library.Row, name string, err error) {
	switch {
	case (c.Like == "") == (c.Op == ""):
		return row, "", errors.New("it needs either like or op")
	case c.Like == "":
		row, err = choose("op", c.Op, operations())
	case c.Returns != "" || c.Traits != nil:
		return row, "", errors.New("returns and traits go with op, and not with like")
	default:
		row, name, err = builtIn(c.Like)
	}
	if c.Returns != "" && err == nil {
		row.Returns, err = choose("type", c.Returns, types(row.Op))
	}
	for _, written := range c.Traits {
		trait, unknown := choose("trait", written, traits())
		row.Traits, err = row.Traits|trait, cmp.Or(err, unknown)
	}
	row.Params, row.Learns = cmp.Or(c.Params, row.Params), cmp.Or(c.Learns, row.Learns)
	return row, name, err
}

func builtIn(path string) (library.Row, string, error) {
	table, name := library.Locate(path)
	if row := table.Listed(name); row != nil {
		return *row, name, nil
	}
	var names []string
	for ; table != nil; table = table.Base {
		for _, row := range table.Rows {
			names = append(names, strings.Fields(row.Names)...)
		}
	}
	if near := rules.Nearest(name, names); near != "" {
		return library.Row{}, "", fmt.Errorf("no table lists %q; did you mean %q?", path, strings.TrimSuffix(path, name)+near)
	}
	return library.Row{}, "", fmt.Errorf("no table lists %q; name a function with its library, such as \"pandas.read_csv\"", path)
}

func choose[T any](kind, name string, known map[string]T) (T, error) {
	chosen, ok := known[name]
	if !ok {
		return chosen, unknown(kind, name, slices.Sorted(maps.Keys(known)))
	}
	return chosen, nil
}
