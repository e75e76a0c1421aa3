package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

// maxItems bounds the containers that are followed item by item as they grow.
const maxItems = 256

// opened forgets the order and the number of c's entries.
func (in *interpreter) opened(c *contents) *contents {
	return &contents{
		open:    true,
		rest:    in.join(append(slices.Clip(c.items), c.rest)...),
		restKey: in.join(append(slices.Clip(c.keys), c.restKey)...),
	}
}

func (in *interpreter) appended(c *contents, v value) *contents {
	if c.open || len(c.items) >= maxItems {
		return &contents{items: c.items, open: true, rest: in.join(c.rest, v)}
	}
	return &contents{items: append(slices.Clip(c.items), v)}
}

func (in *interpreter) extended(c *contents, more value) *contents {
	if items, known := in.items(more); known && !c.open && len(c.items)+len(items) <= maxItems {
		return &contents{items: slices.Concat(c.items, items)}
	}
	return &contents{items: c.items, open: true, rest: in.join(c.rest, in.element(more))}
}

func (in *interpreter) hold(c *container, held *contents) {
	in.changed(c.at)
	in.noteWrite(c.at, Changes)
	if c.kind == frontend.Tuple || in.depth > 0 || len(in.loops) > 0 { // it may not happen just once
		c.vague = true
	}
	in.state.store.Set(c.at, held)
	in.noteHolding(c.at, c)
}

func (in *interpreter) extend(list *container, more value) {
	in.hold(list, in.extended(in.contents(list), more))
}

func (c *contents) find(key value) int {
	return slices.IndexFunc(c.keys, func(k value) bool { return equal(k, key) })
}

func (in *interpreter) setEntry(dict *container, key, v value) {
	held := *in.contents(dict)
	held.table = nil
	switch i := held.find(key); {
	case i >= 0:
		held.items = slices.Clone(held.items)
		held.items[i] = v
	case isConstant(key) && len(held.keys) < maxItems:
		held.keys, held.items = append(slices.Clip(held.keys), key), append(slices.Clip(held.items), v)
	default:
		held.open, held.rest, held.restKey = true, in.join(held.rest, v), in.join(held.restKey, key)
	}
	in.hold(dict, &held)
}

// updateDict adds the entries of a dict, or a list of pairs.
func (in *interpreter) updateDict(dict *container, from value) {
	if other, ok := from.(*container); ok && other.kind == frontend.Mapping {
		from = in.entries(other)
	}
	pairs, known := in.items(from)
	if !known {
		pairs = []value{in.element(from)}
	}
	for _, pair := range pairs {
		in.setEntry(dict, in.getItem(pair, integer(0)), in.getItem(pair, integer(1)))
	}
}

// entries returns dict.items().
func (in *interpreter) entries(dict *container) value {
	held := in.contents(dict)
	pairs := &contents{open: held.open}
	for i, key := range held.keys {
		pairs.items = append(pairs.items, in.tuple(key, held.items[i]))
	}
	if held.rest != nil && held.restKey != nil {
		pairs.rest = in.tuple(held.restKey, held.rest)
	}
	return in.newContainer(frontend.List, pairs)
}

// position returns the index that key names in a sequence, if it is known.
func (c *contents) position(key value) (int, bool) {
	i, ok := asInt(key)
	if i < 0 && !c.open {
		i += len(c.items)
	}
	return i, ok && 0 <= i && i < len(c.items)
}

func (in *interpreter) containerItem(c *container, key value) value {
	held := in.contents(c)
	if c.kind == frontend.Mapping {
		return in.entry(c, key, nil)
	}
	if i, ok := held.position(key); ok {
		return held.items[i]
	}
	if in.holdsRows(c) {
		return in.getItem(in.newObject(in.nodeOf(c)), key)
	}
	if s, ok := key.(*sliceValue); ok {
		return in.newContainer(c.kind, in.sliced(held, s))
	}
	return in.lookedUp(key, in.element(c))
}

func (in *interpreter) sliced(c *contents, s *sliceValue) *contents {
	bound := func(v value, otherwise int) (int, bool) {
		i, ok := asInt(v)
		if isNone(v) {
			return otherwise, true
		} else if i < 0 {
			i += len(c.items)
		}
		return min(max(i, 0), len(c.items)), ok
	}
	low, ok := bound(s.lower, 0)
	high, both := bound(s.upper, len(c.items))
	if !ok || !both || c.open || !isNone(s.step) {
		return in.opened(c)
	}
	return &contents{items: slices.Clip(c.items[low:max(low, high)])}
}

// entry returns dict.get(key, otherwise), or dict[key] if otherwise is nil.
func (in *interpreter) entry(dict *container, key, otherwise value) value {
	held := in.contents(dict)
	if i := held.find(key); i >= 0 {
		return held.items[i]
	}
	options := []value{held.rest, otherwise}
	if !isConstant(key) {
		options = append(options, held.items...)
	}
	found := in.join(options...)
	if found == nil {
		in.escape(key)
		return in.unknown("")
	}
	if in.holdsRows(dict) { // it was filled from other rows
		return in.newObject(in.derive(library.Map, in.nodeOf(key), in.nodeOf(dict)).with(library.Mixes))
	}
	return in.lookedUp(key, found)
}

// lookedUp returns found, as a function of key where that is a value of a row.
func (in *interpreter) lookedUp(key, found value) value {
	if in.typeOf(key) != library.Element || !isConstant(found) && !in.typeOf(found).IsData() {
		in.escape(key)
		return found
	}
	return in.newObject(in.derive(library.Map, in.nodeOf(key), in.nodeOf(found)))
}

func (in *interpreter) setContainerItem(c *container, key, v value) {
	if c.kind == frontend.Mapping {
		in.setEntry(c, key, v)
		return
	}
	if _, isSlice := key.(*sliceValue); isSlice {
		v = in.element(v)
	}
	held := *in.contents(c)
	if i, ok := held.position(key); ok {
		held.items, held.table = slices.Clone(held.items), nil
		held.items[i] = v
		in.hold(c, &held)
	} else {
		in.hold(c, in.appended(in.opened(&held), v))
	}
}

func (in *interpreter) containerMethod(c *container, name string, args arguments) value {
	held := in.contents(c)
	if name != "append" && name != "extend" && (name != "get" || in.typeOf(args.at(0)) != library.Element) {
		in.escape(args.values()...)
	}
	if name == "append" || name == "extend" || name == "insert" {
		in.noteWrite(c.at, Grows)
	}
	switch first := args.at(0); {
	case name == "copy":
		copied := in.newContainer(c.kind, held)
		copied.born = c.born
		return copied
	case c.kind == frontend.Mapping:
		if v := in.dictMethod(c, name, args); v != nil {
			return v
		}
	case (name == "append" || name == "add") && first != nil:
		in.hold(c, in.appended(held, first))
		return none
	case (name == "extend" || name == "update") && first != nil:
		in.extend(c, first)
		return none
	case name == "insert" && args.at(1) != nil:
		in.setContainerItem(c, none, args.at(1))
		if i, ok := asInt(first); ok && !held.open && 0 <= i && i <= len(held.items) {
			in.hold(c, &contents{items: slices.Insert(slices.Clone(held.items), i, args.at(1))})
		}
		return none
	case name == "remove" || name == "discard":
		in.remove(c, slices.IndexFunc(held.items, func(item value) bool { return equal(item, first) }))
		return none
	case name == "pop":
		if first == nil {
			first = integer(-1)
		}
		popped := in.getItem(c, first)
		if i, ok := held.position(first); ok {
			in.remove(c, i)
		} else {
			in.remove(c, -1)
		}
		return popped
	case name == "sort" || name == "reverse":
		in.reorder(c, 0)
		return none
	case name == "clear":
		in.hold(c, noItems)
		return none
	}
	if in.escape(c); name != "index" && name != "count" {
		in.mayChange(c)
	}
	return in.newObject(in.derive(library.Map, in.nodeOf(c), in.gatherArguments(args)...).with(library.Mixes))
}

// remove takes out the entry at a position, which is negative if it is not known.
func (in *interpreter) remove(c *container, position int) {
	held := *in.contents(c)
	if position < 0 {
		in.hold(c, in.opened(&held))
		return
	}
	held.items, held.table = slices.Delete(slices.Clone(held.items), position, position+1), nil
	if c.kind == frontend.Mapping {
		held.keys = slices.Delete(slices.Clone(held.keys), position, position+1)
	}
	in.hold(c, &held)
}

func (in *interpreter) reorder(c *container, traits library.Trait) {
	reordered := in.opened(in.contents(c))
	reordered.table = in.derive(library.Reorder, in.nodeOf(c)).with(traits)
	in.hold(c, reordered)
}

func (in *interpreter) dictMethod(dict *container, name string, args arguments) value {
	held, key, otherwise := in.contents(dict), args.at(0), args.at(1)
	switch {
	case name == "items" || name == "iteritems":
		return in.entries(dict)
	case name == "keys":
		return in.newContainer(frontend.List, &contents{items: held.keys, open: held.open, rest: held.restKey})
	case name == "values":
		return in.newContainer(frontend.List, &contents{items: held.items, open: held.open, rest: held.rest})
	case name == "update":
		in.fillDict(dict, args)
		return none
	case key == nil:
		return nil
	case name == "get" || name == "pop" || name == "setdefault":
		if otherwise == nil {
			otherwise = none
		}
		found := in.entry(dict, key, otherwise)
		if name == "setdefault" {
			in.setEntry(dict, key, found)
		} else if i := held.find(key); name == "pop" && (i >= 0 || !isConstant(key)) {
			in.remove(dict, i)
		}
		return found
	}
	return nil
}

// fillDict does what dict(...) and dict.update(...) do with their arguments.
func (in *interpreter) fillDict(dict *container, args arguments) {
	for _, arg := range args.list {
		if arg.name == "" {
			in.updateDict(dict, arg.value)
		} else {
			in.setEntry(dict, text(arg.name), arg.value)
		}
	}
}
