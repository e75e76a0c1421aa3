package exact

import "strings"

// attributes has the public ones of Python's own classes, in any version.
var attributes = [...]string{
	Int:   "as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag is_integer numerator real to_bytes",
	Float: "as_integer_ratio conjugate from_number fromhex hex imag is_integer real",
	Text: "capitalize casefold center count decode encode endswith expandtabs find format format_map index isalnum isalpha " +
		"isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust lower lstrip " +
		"maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip split splitlines " +
		"startswith strip swapcase title translate upper zfill",
	List:  "append clear copy count extend index insert pop remove reverse sort",
	Tuple: "count index",
	Set: "add clear copy difference difference_update discard intersection intersection_update isdisjoint issubset issuperset " +
		"pop remove symmetric_difference symmetric_difference_update union update",
	Dict: "clear copy fromkeys get has_key items iteritems iterkeys itervalues keys pop popitem setdefault update values " +
		"viewitems viewkeys viewvalues",
}

// isVoid reports whether v is the None that a call has returned. One that is written may be a place holder which unseen code fills.
func (v *Value) isVoid() bool { return v.Class == None && v.Made.Cell != 0 }

func (v *Value) isNumber() bool   { return Bool <= v.Class && v.Class <= Float }
func (v *Value) isSequence() bool { return Text <= v.Class && v.Class <= Tuple }
func (v *Value) isBuiltIn() bool  { return Bool <= v.Class && v.Class <= Dict }

// integer returns v if it is a known integer, and Any otherwise.
func (v *Value) integer() (i int, known bool) {
	if v.Class != Int || !v.Counted || v.Number < -maxSize || v.Number > maxSize {
		return Any, false
	}
	return int(v.Number), true
}

func integer(i int) Value { return Value{Class: Int, Number: float64(i), Counted: i != Any} }

// Operator is the model of Self Name Args[0]. The name of an augmented assignment ends in "=".
func Operator(c *Call) Value {
	op, a, b := strings.TrimSuffix(c.Name, "="), &c.Self, &c.Args[0].Value
	switch {
	case a.Class == Text && op == "%":
	case op == "@":
		return matrixProduct(c, *a, *b)
	case a.isTable() || b.isTable():
		return tableOperator(*a, *b, false)
	case a.isArray() || b.isArray() && (op == c.Name || a.isNumber()): // a list's += takes an array's rows
		return elementwise(c, *a, *b)
	case !among("+ - * / // % **", op):
	case a.isVoid() && b.isBuiltIn():
		return c.fail(UsesNone, *a)
	case b.isVoid() && a.isBuiltIn():
		return c.fail(UsesNone, *b)
	case a.isNumber() && b.isNumber():
		if b.Counted && b.Number == 0 && (op[0] == '/' || op == "%") {
			return c.fail(ZeroDivisor, *b)
		}
		return arithmetic(op, a, b)
	case a.isBuiltIn() && b.isBuiltIn() && !combines(c.Name, a, b):
		return c.fail(WrongOperand, *a, *b)
	}
	return Value{}
}

// Compare is the model of Self Name Args[0], for a comparison.
func Compare(c *Call) Value {
	switch a, b := &c.Self, &c.Args[0].Value; {
	case !among("< <= > >= == !=", c.Name):
	case a.isTable() || b.isTable():
		return tableOperator(*a, *b, true)
	case a.isArray() || b.isArray():
		return elementwise(c, *a, *b)
	}
	return Value{}
}

// Truth is the model of Self as a condition.
func Truth(c *Call) Value {
	if c.Self.isTable() || c.Self.isArray() && c.Self.Shape.size() > 1 {
		return c.fail(NoTruth, c.Self)
	}
	return Value{}
}

// arithmetic computes what sizes are computed with.
func arithmetic(op string, a, b *Value) Value {
	x, ok := a.integer()
	y, both := b.integer()
	switch {
	case a.Class != Int || b.Class != Int || op == "/" || op == "**":
		return Value{}
	case !ok || !both:
	case op == "+":
		return integer(x + y)
	case op == "-":
		return integer(x - y)
	case op == "*":
		return integer(x * y)
	case op == "//" && x >= 0 && y > 0:
		return integer(x / y)
	}
	return integer(Any)
}

// combines reports whether an operator takes two of Python's own values that are not both numbers.
func combines(op string, a, b *Value) bool {
	switch op {
	case "+", "+=":
		return a.Class == b.Class && a.isSequence() || op == "+=" && a.Class == List && !b.isNumber()
	case "-", "-=":
		return a.Class == Set && b.Class == Set
	case "*", "*=":
		return a.isSequence() && b.Class <= Int || b.isSequence() && a.Class <= Int
	}
	return false
}

// Item is the model of Self[Args[0]].
func Item(c *Call) Value {
	owner, key := &c.Self, &c.Args[0].Value
	switch i, known := key.integer(); {
	case owner.isVoid():
		return c.fail(UsesNone, *owner)
	case owner.isNumber() || owner.Class == Set:
		return c.fail(NoItems, *owner)
	case owner.isArray() || owner.Class == Values:
		return arrayItem(c, *owner, *key)
	case owner.isTable():
		return tableItem(c, *owner, *key)
	case !owner.isSequence():
	case Float <= key.Class && key.Class <= Dict:
		return c.fail(WrongKey, *owner, *key)
	case !known || !owner.Counted || owner.Class == Text:
	case i >= owner.Length() || i < -owner.Length():
		return c.failCount(OutOfRange, owner.Length(), i, *owner, *key)
	case owner.Items != nil:
		return owner.Items[(i+owner.Length())%owner.Length()]
	}
	return Value{}
}

// SetItem is the model of an assignment to Self[Args[0]].
func SetItem(c *Call) Value {
	if class := c.Self.Class; class == Text || class == Tuple || class == Index {
		return c.fail(Immutable, c.Self)
	}
	if !c.Self.isTable() {
		Item(c)
	}
	return Value{}
}

// Length returns the number of items in a container that is Counted.
func (v *Value) Length() int { return int(v.Number) }

// Iterate is the model of a loop over Self.
func Iterate(c *Call) Value {
	switch {
	case c.Self.Class == Module: // it gives out its layers
		c.Self.Forget()
	case c.Self.isVoid():
		return c.fail(UsesNone, c.Self)
	case c.Self.isNumber():
		return c.fail(NotIterable, c.Self)
	}
	return Value{}
}

// Unpack returns the model of an assignment of Self to a number of targets, one of which may be starred.
func Unpack(targets int, starred bool) Model {
	return func(c *Call) Value {
		v := &c.Self
		switch {
		case !v.Counted || v.Class != List && v.Class != Tuple:
			return Iterate(c)
		case starred && v.Length() < targets-1 || !starred && v.Length() != targets:
			return c.failCount(Miscounted, targets, v.Length(), *v)
		}
		return Value{}
	}
}

// Invoke is the model of a call of Self.
func Invoke(c *Call) Value {
	switch {
	case c.Self.Class == Module:
		return callModule(c)
	case c.Self.isVoid():
		return c.fail(UsesNone, c.Self)
	case c.Self.isBuiltIn() || c.Self.isArray() || c.Self.isTable():
		return c.fail(NotCallable, c.Self)
	}
	return Value{}
}

func length(c *Call) Value {
	if len(c.Args) != 1 {
		return Value{}
	}
	c.Self = c.Args[0].Value
	if Iterate(c); c.Self.Class == Tuple && c.Self.Counted {
		return integer(c.Self.Length())
	}
	return integer(c.Self.Shape.rows())
}

// ReturnsNone reports whether a method of a list, a set or a dict does.
func ReturnsNone(method string) bool {
	return among("append extend insert remove sort reverse clear add discard update", method)
}

// ReturnsNoneInPlace reports whether a method of pandas does with inplace=True. Since pandas 3, those that only change
// values, such as fillna, return their receiver; and a series' rename can.
func ReturnsNoneInPlace(method string, ofFrame bool) bool {
	return among("drop dropna drop_duplicates rename_axis reset_index set_index sort_values sort_index query eval", method) ||
		method == "rename" && ofFrame
}
