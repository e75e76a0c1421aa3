package dataflow

import (
	"math"
	"path"
	"slices"
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

// maxRange bounds the ranges that are spelt out. Longer ones count rows or epochs, not columns or models.
const maxRange = 10

// callBuiltin computes a function of the standard library on Python's own values. It returns nil for
// any other call, which is then left to the tables.
func (in *interpreter) callBuiltin(s *symbol, args arguments) value {
	first, second := args.at(0), args.at(1)
	if name, ok := strings.CutPrefix(s.path, "builtins."); ok {
		if method, ok := strings.CutPrefix(name, "str."); ok && isConstant(first) {
			return in.textMethod(constantOf(first), method, arguments{list: args.list[1:]})
		}
		if v := in.builtinOfAny(name, args); v != nil || first == nil {
			return v
		}
		v := in.builtinOfKnown(name, first, second)
		if v != nil {
			in.escape(args.values()[1:]...)
		}
		return v
	}
	switch s.path {
	case "os.path.join", "pathlib.Path":
		if parts := in.names(in.tuple(args.positionals()...)); parts != nil {
			return in.concatenate([]value{text(path.Join(parts...))}, true)
		}
	case "os.path.abspath":
		return first
	case "sys.path.append", "sys.path.insert":
		if folder, ok := asText(args.at(max(0, len(args.list)-1))); ok && !slices.Contains(in.searchPath, folder) {
			in.searchPath = append(in.searchPath, folder)
		}
		return none
	case "collections.OrderedDict":
		return in.builtinOfAny("dict", args)
	case "collections.defaultdict":
		in.escape(args.values()...)
		return in.newContainer(frontend.Mapping, anyItems)
	case "copy.copy", "copy.deepcopy":
		if c, ok := first.(*container); ok {
			return in.containerMethod(c, "copy", arguments{})
		}
	case "functools.partial":
		if first != nil {
			return &partial{first, arguments{args.list[1:], args.spread}}
		}
	case "pandas.NamedAgg":
		if given := args.values(); len(given) == 2 && args.list[0].name != "aggfunc" {
			return in.tuple(given...)
		}
	case "polars.sum", "polars.mean", "polars.median", "polars.min", "polars.max":
		if len(args.list) == 1 && isConstant(first) { // short for a statistic of pl.col
			return in.callMethod(in.invoke(s.table.Lookup("col"), "col", nil, args), s.name, arguments{})
		}
	case "itertools.product":
		iterables := args.positionals()
		return &stream{func() value { return in.element(in.zip(iterables...)) }, iterables}
	}
	return nil
}

var containerKinds = map[string]frontend.CollectionKind{"list": frontend.List, "set": frontend.Set, "tuple": frontend.Tuple}

// builtinOfAny computes the built-in functions whose result has a known form, whatever they are given.
func (in *interpreter) builtinOfAny(name string, args arguments) value {
	first, second := args.at(0), args.at(1)
	switch {
	case name == "dict" && in.typeOf(first) == library.Alike:
		dict := in.newContainer(frontend.Mapping, noItems)
		in.fillDict(dict, args)
		return dict
	case name == "super" && in.function != nil && in.function.owner != nil:
		if self, ok := in.self.(*instance); ok {
			return &super{self, in.function.owner}
		}
	case first == nil:
		if kind, ok := containerKinds[name]; ok {
			empty := in.newContainer(kind, noItems)
			if !args.spread {
				empty.made = in.place
			}
			return empty
		}
	case name == "zip":
		return in.zip(args.positionals()...)
	case name == "enumerate":
		in.escape(args.values()[1:]...)
		return in.enumerate(first, len(args.list) > 1)
	case name == "range":
		return in.shortRange(args.positionals())
	case second == nil:
	case name == "map":
		return in.mapOver(first, args.positionals()[1:])
	case name == "filter":
		in.escape(first, second)
		return in.newContainer(frontend.List, &contents{open: true, rest: in.element(second)})
	case name == "getattr" || name == "setattr":
		attribute, known := asText(second)
		if known && name == "getattr" {
			return in.attribute(first, attribute)
		} else if known && args.at(2) != nil {
			in.setAttribute(first, attribute, args.at(2))
			return none
		}
	}
	return nil
}

func (in *interpreter) enumerate(iterable value, hasStart bool) value {
	counter := value(in.newObject(in.emit(library.Generate, library.Index)))
	if items, known := in.items(iterable); known && !hasStart {
		positions := make([]value, len(items))
		for i := range items {
			positions[i] = integer(i)
		}
		counter = in.tuple(positions...)
	}
	return in.zip(counter, iterable)
}

func (in *interpreter) shortRange(bounds []value) value {
	if len(bounds) == 1 {
		bounds = []value{integer(0), bounds[0]}
	}
	if len(bounds) > 2 && !equal(bounds[2], integer(1)) { // it leaves positions out
		in.escape(bounds...)
		return in.newObject(in.emit(library.Generate, library.Index))
	}
	start, ok := asInt(bounds[0])
	stop, both := asInt(bounds[1])
	if !ok || !both || stop-start > maxRange {
		return nil
	}
	var items []value
	for i := start; i < stop; i++ {
		items = append(items, integer(i))
	}
	return in.tuple(items...)
}

// builtinOfKnown computes the built-in functions of a constant or a container.
func (in *interpreter) builtinOfKnown(name string, first, second value) value {
	items, known := in.items(first)
	c, isContainer := first.(*container)
	_, isStream := first.(*stream)
	switch number, isNumber := asNumber(first); {
	case name == "len" && known && (!isContainer || c.kind != frontend.Set):
		return integer(len(items))
	case name == "str" && isConstant(first):
		return in.concatenate([]value{first}, true)
	case name == "int" && isNumber && math.Abs(number) < exactIntegers:
		return guess(integer(int(number)))
	case name == "next" && (isContainer || isStream):
		in.mayChange(first)
		return in.element(first)
	case second != nil:
	case isStream && (name == "list" || name == "tuple" || name == "iter"):
		return first
	case !isContainer:
	case name == "list" || name == "tuple" || name == "iter":
		if c.kind == frontend.Mapping {
			return in.dictMethod(c, "keys", arguments{})
		}
		copied := in.newContainer(frontend.List, in.contents(c))
		copied.born = c.born
		return copied
	case (name == "sorted" || name == "reversed" || name == "set") && !in.holdsRows(c):
		return in.newContainer(frontend.List, &contents{open: true, rest: in.element(c)})
	}
	return nil
}

func (in *interpreter) textMethod(receiver *frontend.Constant, name string, args arguments) value {
	s, given := receiver.Text, in.names(in.tuple(args.positionals()...))
	switch {
	case receiver.Kind != frontend.String || args.spread:
	case name == "format" && len(args.positionals()) == len(args.list):
		return in.fill(s, "{}", "{", args.positionals())
	case name == "join" && !isConstant(args.at(0)) && in.names(args.at(0)) != nil:
		return in.concatenate([]value{text(strings.Join(in.names(args.at(0)), s))}, true)
	case len(given) != len(args.list):
	case name == "lower":
		return text(strings.ToLower(s))
	case name == "upper":
		return text(strings.ToUpper(s))
	case name == "strip" && len(given) == 0:
		return text(strings.TrimSpace(s))
	case name == "replace" && len(given) == 2 && len(s)*len(given[1]) < maxText:
		return text(strings.ReplaceAll(s, given[0], given[1]))
	case name == "startswith" && len(given) == 1:
		return boolean(strings.HasPrefix(s, given[0]))
	case name == "endswith" && len(given) == 1:
		return boolean(strings.HasSuffix(s, given[0]))
	case name == "split" && len(given) == 0:
		return in.texts(strings.Fields(s))
	case name == "split" && len(given) == 1:
		return in.texts(strings.Split(s, given[0]))
	}
	return in.someText(args.values()...)
}

func (in *interpreter) texts(list []string) value {
	items := make([]value, len(list))
	for i, s := range list {
		items[i] = text(s)
	}
	in.steps += len(list)
	return in.newContainer(frontend.List, &contents{items: items})
}
