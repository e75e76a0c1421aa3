package datafile

import (
	"math"
	"slices"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
)

// set stores an argument of the type that the target has.
func set[T any](target *T, value any) bool {
	v, ok := value.(T)
	if ok {
		*target = v
	}
	return ok
}

// setNot stores the opposite of a bool.
func setNot(target *bool, value any) bool {
	v, ok := value.(bool)
	*target = ok && !v
	return ok
}

func setOneOf(target *string, value any, choices ...string) bool {
	v, ok := value.(string)
	return ok && slices.Contains(choices, v) && set(target, value)
}

func setCount(target *int, value any) bool {
	v, ok := value.(float64)
	if ok = ok && v >= 0 && v < math.MaxInt32 && v == math.Trunc(v); ok {
		*target = int(v)
	}
	return ok
}

func setByte(target *byte, value any) bool {
	v, _ := value.(string)
	ok := len(v) == 1 && v[0] != 0 && v[0] != '\n' && v[0] != '\r' && v[0] < 0x80
	if ok {
		*target = v[0]
	}
	return ok
}

// setList stores a list whose elements all pass the setter.
func setList[T any](target *[]T, value any, setElement func(*T, any) bool) bool {
	list, ok := value.([]any)
	elements := make([]T, len(list))
	for i := range list {
		ok = ok && setElement(&elements[i], list[i])
	}
	if ok {
		*target = elements
	}
	return ok
}

// setLabel stores the name or the position of a column.
func setLabel(target *any, value any) bool {
	return (set(new(string), value) || setCount(new(int), value)) && set(target, value)
}

func asList(value any) []any {
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

func namesIn(labels []any) []string {
	var names []string
	for _, label := range labels {
		if name, ok := label.(string); ok {
			names = append(names, name)
		}
	}
	return names
}

func hasPositions(labels []any) bool { return len(namesIn(labels)) < len(labels) }

func (c *call) setEncoding(value any) (ok bool) {
	if set(&c.encoding, value) {
		c.codec, ok = codecNamed(c.encoding)
	}
	return ok
}

func (c *call) setNames(value any) bool {
	return setList(&c.names, value, set) && len(c.names) > 0 && !hasRepeats(c.names)
}

func (c *call) setSelection(value any) bool {
	return setList(&c.selection, value, setLabel) && len(c.selection) > 0 && !hasRepeats(c.selection) &&
		(namesIn(c.selection) == nil || !hasPositions(c.selection))
}

func (c *call) setDtype(value any) bool {
	c.dtype = value
	byColumn, ok := value.(map[any]any)
	return ok && hasPlainKeys(byColumn) || c.format != jsonFormat && (set(new(string), value) || set(new(schema.TypeName), value))
}

func (c *call) setMarkers(value any) bool {
	c.markers = value
	byColumn, ok := value.(map[any]any)
	return ok && hasPlainKeys(byColumn) || setList(new([]any), asList(value), setConstant)
}

func hasPlainKeys(byColumn map[any]any) bool {
	for key := range byColumn {
		if !setLabel(new(any), key) {
			return false
		}
	}
	return true
}

func setConstant(target *any, value any) bool {
	return cell.Of(value).Kind&(cell.Text|cell.Number) != 0 && set(target, value)
}

// setWord refuses a number, which would make a column both numbers and booleans.
func setWord(target *string, value any) bool {
	return set(target, value) && *target != "" && !cell.IsFloat([]byte(*target))
}

func hasRepeats[T comparable](list []T) bool {
	seen := make(map[T]bool, len(list))
	for _, element := range list {
		seen[element] = true
	}
	return len(seen) < len(list)
}
