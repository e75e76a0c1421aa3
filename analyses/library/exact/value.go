// Package exact works out what is certain of the values that libraries return, and which calls are certain to raise.
//
// The tables of package library guess where they must, since a leak can pass through code that is only half known.
// Nothing here may guess: what a function does not know in every version of its library, it leaves Unknown.
//
// Not modelled: dtypes, devices, and sizes that only a data file tells.
package exact

// Class is the Python class of a value.
type Class uint8

// The classes.
const (
	Unknown Class = iota
	None
	Bool
	Int
	Float
	Text
	List
	Tuple
	Set
	Dict
	Slice
	Ellipsis
	Symbol // a name from a library, such as a dtype

	Array  // numpy.ndarray
	Tensor // of PyTorch
	Values // what a series keeps its data in: an ndarray, or one of pandas' own arrays
	Series
	Frame  // each of whose columns has a plain name of its own
	Pandas // a frame or a series
	Index

	Estimator // of scikit-learn
	Module    // a layer of PyTorch
	Layer     // of Keras
	Network   // a Sequential of Keras
)

// Site is a stretch of a cell's text. The zero Site is nowhere.
type Site struct{ Cell, Start, End int32 }

// Value is what is certain of a value. The zero Value says nothing.
type Value struct {
	Class   Class
	Counted bool // the Number is known
	Fresh   bool // an estimator that nothing can have fitted
	Exposed bool // an estimator that unseen code may have fitted
	Made    Site
	Read    Site // the expression that gives it to the present operation

	Name   string  // a string's text, a symbol's path, or the call that made the value
	Number float64 // a number's value, or a container's length
	Shape  Shape
	Part   Part
	Items  []Value // of a list or a tuple; a dict's keys; a slice's bounds; the features that an estimator was fitted on

	skills skill // of an estimator
	layer  *layer
	keras  *kerasLayer
}

// IsKnown reports whether v says anything.
func (v *Value) IsKnown() bool { return v.Class != Unknown || v.Part.Split != nil }

// Lend notes that a library has had v in its hands.
func (v *Value) Lend() { v.Fresh, v.Exposed = false, true }

// Resize notes that a table may have got other rows or columns.
func (v *Value) Resize() {
	if v.Part = (Part{}); v.Class == Frame {
		v.Shape = newFrame().Shape
	}
}

// Forget keeps only what no code can change in place.
func (v *Value) Forget() {
	switch v.Class {
	case Int, Tuple, Series, Index:
		v.Part = Part{}
	case Array, Tensor, Values:
		v.Shape, v.Part = Shape{}, Part{}
	case Module:
		v.layer.run, v.Name = nil, ""
	case Layer, Network:
		*v.keras = kerasLayer{layers: []Value{{}}}
	default:
		*v = Value{}
	}
}

// Either returns what holds for both of two values, or nil.
func Either(a, b *Value) *Value {
	if a == nil || b == nil || a.Class != b.Class || !a.isArray() && !a.isTable() {
		return nil
	}
	return &Value{Class: a.Class, Shape: a.Shape.either(b.Shape)}
}
