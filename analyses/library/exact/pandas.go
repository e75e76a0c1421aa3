package exact

import "slices"

// pandasOnly has common attributes of frames and series that no kind of array has.
const pandasOnly = "head tail iloc loc at iat columns index values info groupby drop apply assign merge sample reset_index set_index " +
	"to_csv to_frame iterrows corr plot hist nunique rename drop_duplicates select_dtypes str dt"

func (v *Value) isTable() bool { return v.Class == Frame || v.Class == Series }

func newFrame() Value  { return Value{Class: Frame, Shape: ranked(Any, Any)} }
func newSeries() Value { return Value{Class: Series, Shape: ranked(Any)} }

func pandasFunction(name string) Model {
	switch name {
	case "read_csv", "read_table", "read_excel":
		return readTable
	case "DataFrame":
		return buildFrame
	case "Series":
		return func(*Call) Value { return newSeries() }
	case "Index":
		return func(*Call) Value { return Value{Class: Index} }
	}
	return nil
}

func readTable(c *Call) Value {
	for _, arg := range c.Args[min(1, len(c.Args)):] {
		switch arg.Name {
		case "header", "sheet_name", "names", "":
			if arg.Class != Int && arg.Class != Text && !isNames(arg.Value) && (arg.Class != None || arg.Name != "header") {
				return Value{}
			}
		case "chunksize", "iterator", "squeeze":
			return Value{}
		}
	}
	return newFrame()
}

// maxNames bounds the lists in which names are compared with each other.
const maxNames = 256

// isNames reports whether v is a list of strings, or a dict with such keys, and has none twice.
func isNames(v Value) bool {
	if len(v.Items) > maxNames {
		return false
	}
	for i, item := range v.Items {
		if item.Class != Text || slices.ContainsFunc(v.Items[:i], func(other Value) bool { return other.Name == item.Name }) {
			return false
		}
	}
	return len(v.Items) > 0 && (v.Class == List || v.Class == Dict)
}

func buildFrame(c *Call) Value {
	names, given := c.arg(2, "columns")
	if !given {
		if names, _ = c.arg(0, "data"); names.Class != Dict {
			return Value{}
		}
	}
	if !isNames(names) {
		return Value{}
	}
	return Value{Class: Frame, Shape: ranked(Any, len(names.Items))}
}

func (v *Value) tableMethod(name string) Model {
	switch name {
	case "to_numpy":
		return toNumpy
	case "copy", "fillna", "astype", "replace", "round", "abs", "isna", "isnull", "notna", "notnull":
		return alike
	case "drop", "dropna", "drop_duplicates", "head", "tail", "sample", "sort_values", "sort_index", "query", "set_index", "assign":
		return trimmed
	case "reset_index":
		if v.Class == Frame {
			return trimmed
		}
	case "shape", "values", "columns", "index", "dtypes", "size":
		if v.isTable() && (name != "columns" || v.Class == Frame) {
			return callAttribute
		}
	}
	return nil
}

func (v *Value) tableAttribute(name string) Model {
	switch {
	case name == "values":
		return toNumpy
	case name == "shape" && v.isTable():
		return shapeTuple
	case name == "index" && v.isTable() || name == "columns" && v.Class == Frame:
		return func(*Call) Value { return Value{Class: Index} }
	}
	return nil
}

func toNumpy(c *Call) Value {
	v := Value{Class: Values, Shape: c.Self.Shape, Part: c.Self.Part, Name: c.Name}
	switch {
	case c.Self.Class == Unknown:
		return Value{Part: v.Part}
	case c.Name == "to_numpy" || c.Self.Class == Frame:
		v.Class = Array
	}
	return v
}

// trimmed is for a call that keeps the class, but not the size.
func trimmed(c *Call) Value {
	switch c.Self.Class {
	case Frame:
		return newFrame()
	case Series:
		return newSeries()
	}
	return Value{}
}

func tableItem(c *Call, owner, key Value) Value {
	switch {
	case key.Class == Slice || key.Class == Series && key.Name == "mask":
		return trimmed(c)
	case owner.Class != Frame:
	case key.Class == Text && !isDigit(key.Name): // a date picks rows, in older pandas
		return Value{Class: Series, Shape: ranked(Any), Part: owner.Part}
	case key.Class == List && isNames(key):
		return Value{Class: Frame, Shape: ranked(Any, len(key.Items)), Part: owner.Part}
	case key.Class == Tuple && slices.ContainsFunc(key.Items, func(v Value) bool { return v.Class == Slice }):
		return c.fail(WrongKey, owner, key)
	}
	return Value{}
}

func isDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }

// tableOperator is for an operator with a frame or a series on one side.
func tableOperator(a, b Value, compares bool) Value {
	if !a.isTable() {
		a, b = b, a
	}
	switch {
	case a.Class == Frame && b.isNumber():
		return Value{Class: Frame, Shape: a.Shape, Part: a.Part}
	case a.Class != Series || !b.isNumber() && b.Class != Text && b.Class != Series:
		return Value{}
	}
	v := newSeries()
	if compares || a.Name == "mask" && b.Name == "mask" {
		v.Name = "mask"
	}
	return v
}
