package exact

import "strings"

// Argument is an argument of a Call. A positional one has no name.
type Argument struct {
	Name string
	Value
}

// Call is one operation with all of its arguments: a call, an operator, a subscript or the read of an attribute.
type Call struct {
	Name   string
	Self   Value
	Args   []Argument // the positional ones first
	Frames bool       // scikit-learn may be set to return frames

	Fault *Fault // set by a Model
}

// Model returns the result of a call. If the call must raise, it sets its Fault.
type Model func(*Call) Value

// Function returns the model of a library's function or class, or nil.
func Function(path string) Model {
	root, _, _ := strings.Cut(path, ".")
	if path == "builtins.len" {
		return length
	}
	if root == "sklearn" {
		return sklearnFunction(path[strings.LastIndexByte(path, '.')+1:])
	}
	return nil
}

// Method returns the model of a method, or nil. It forgets what the method may change.
func (v *Value) Method(name string) Model {
	if v.Class == Estimator {
		return v.estimatorMethod(name)
	}
	return nil
}

// Attribute returns the model of an attribute, or nil. It forgets what may be changed through the attribute.
func (v *Value) Attribute(name string) Model {
	if v.Class == Estimator {
		return v.estimatorAttribute(name)
	}
	return nil
}

// arg returns the argument at a position or of a name. The position is negative for a keyword alone.
func (c *Call) arg(position int, name string) (v Value, given bool) {
	for i, arg := range c.Args {
		if arg.Name == "" && i == position || arg.Name != "" && arg.Name == name {
			return arg.Value, true
		}
	}
	return Value{}, false
}

func (c *Call) has(position int, name string) bool {
	_, given := c.arg(position, name)
	return given
}

// among reports whether name is one of the words in names.
func among(names, name string) bool {
	for word := range strings.FieldsSeq(names) {
		if word == name {
			return true
		}
	}
	return false
}
