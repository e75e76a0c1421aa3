package exact

import (
	"strings"

	"nbcheck/analyses/library"
)

// Argument is an argument of a Call. A positional one has no name.
type Argument struct {
	Name string
	Value
}

// Call is one operation with all of its arguments: a call, an operator, a subscript or the read of an attribute.
type Call struct {
	At     Site
	Callee Site // the code before the parentheses
	Name   string
	Self   Value
	Args   []Argument  // the positional ones first
	Frames bool        // scikit-learn may be set to return frames
	Once   bool        // it is certain to run, and just once
	Spend  func() bool // counts a step of work, and reports whether there is time for it

	// A Model sets these.
	Fault  *Fault
	Learnt *Value // the features that Self is fitted on
}

// Model returns the result of a call. If the call must raise, it sets its Fault.
type Model func(*Call) Value

// Function returns the model of a library's function or class, or nil.
func Function(path string) Model {
	dot := strings.LastIndexByte(path, '.')
	switch module, name := path[:max(0, dot)], path[dot+1:]; {
	case path == "builtins.len":
		return length
	case module == "numpy":
		return numpyFunction(name)
	case module == "numpy.random" || module == "numpy.random.RandomState" || module == "numpy.random.default_rng":
		return numpyRandom(name)
	case module == "torch" || module == "torch.nn.functional":
		return torchFunction(name)
	case module == "torch.nn":
		return torchModule(name)
	case isKeras(module):
		return kerasFunction(name)
	case module == "pandas":
		return pandasFunction(name)
	case strings.HasPrefix(path, "sklearn."):
		return sklearnFunction(name)
	}
	return nil
}

// Method returns the model of a method, or nil. It forgets what the method may change.
func (v *Value) Method(name string) Model {
	if v == nil {
		return nil
	}
	if (v.isArray() || v.Class == Values) && MayReshape(name) {
		v.Forget()
	}
	switch v.Class {
	case Array:
		return arrayMethod(name)
	case Tensor:
		return tensorMethod(name)
	case Values:
		if name == "reshape" {
			return reshape
		}
	case Module:
		return v.moduleMethod(name)
	case Network:
		return v.networkMethod(name)
	case Unknown, Series, Frame, Pandas:
		return v.tableMethod(name)
	case Estimator:
		return v.estimatorMethod(name)
	}
	return nil
}

// Attribute returns the model of an attribute, or nil. It forgets what may be changed through the attribute.
func (v *Value) Attribute(name string) Model {
	switch {
	case v == nil:
	case v.isArray() && name == "shape":
		return shapeTuple
	case v.isArray() && name == "T":
		return reversed
	case v.Class == Unknown || v.Class == Pandas || v.isTable():
		return v.tableAttribute(name)
	case v.Class == Estimator:
		return v.estimatorAttribute(name)
	case v.Class == Module && !KeepsLayers(name) || v.Class == Network || v.isArray() && MayReshape(name):
		v.Forget()
	}
	return nil
}

// MayReshape reports whether a method of an array or a tensor can change its shape in place.
func MayReshape(method string) bool {
	switch method {
	case "resize", "resize_", "resize_as_", "squeeze_", "unsqueeze_", "t_", "transpose_", "swapaxes_", "swapdims_", "as_strided_", "set_":
		return true
	}
	return false
}

// Lacks returns the problem with an attribute that v is certain not to have.
func (v *Value) Lacks(name string) (Problem, bool) {
	switch {
	case name[0] == '_':
	case v.isVoid():
		return UsesNone, true
	case Int <= v.Class && v.Class <= Dict && v.Name != "shape": // a tensor's shape has more
		return NoAttribute, !among(attributes[v.Class], name)
	case v.Class == Values:
		return NotAFrame, among(pandasOnly, name)
	case v.Class != Array || among(arrayAttributes, name):
	case library.IsFrameAttribute(name) && name != "append":
		return NotAFrame, true
	default:
		return NoAttribute, true
	}
	return 0, false
}

// arg returns the argument at a position or of a name. The position is negative for a keyword alone.
func (c *Call) arg(position int, name string) (v Value, given bool) {
	for i := range c.Args {
		if arg := &c.Args[i]; arg.Name == "" && i == position || arg.Name != "" && arg.Name == name {
			return arg.Value, true
		}
	}
	return Value{}, false
}

func (c *Call) has(position int, name string) bool {
	_, given := c.arg(position, name)
	return given
}

// hasOnly reports whether c has at most so many positional arguments, and no keywords but these.
func (c *Call) hasOnly(positions int, keywords string) bool {
	for i := range c.Args {
		if name := c.Args[i].Name; name == "" && i >= positions || name != "" && !among(keywords, name) {
			return false
		}
	}
	return true
}

// among reports whether name is one of the words in names, which single spaces separate.
func among(names, name string) bool {
	for from := 0; name != ""; from++ {
		i := strings.Index(names[from:], name)
		if i < 0 {
			break
		}
		from += i
		if end := from + len(name); (from == 0 || names[from-1] == ' ') && (end == len(names) || names[end] == ' ') {
			return true
		}
	}
	return false
}
