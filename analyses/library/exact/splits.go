package exact

import "math"

// Part says that a value has just the rows of one side of a split whose sides differ in size.
type Part struct {
	Split *Site // its identity tells one run of the split from another
	Test  bool
}

func trainTestSplit(c *Call) Value {
	var split *Site
	if at := c.At; isUneven(c) {
		split = &at
	}
	result := Value{Class: List, Name: c.Name, Counted: true}
	for _, arg := range c.Args {
		if arg.Name != "" {
			break
		}
		if c.Args[0].isVoid() {
			return c.fail(GivenNone, arg.Value)
		}
		if !sameRows(c, c.Args[0].Value, arg.Value) {
			return Value{}
		}
		var v Value
		if arg.Class == Array || arg.Class == Values || arg.isTable() || arg.Class == Pandas {
			if v.Class, v.Shape = arg.Class, arg.Shape; len(v.Shape.Dims) > 0 && v.Shape.Ranked {
				v.Shape = v.Shape.replaced(0, 1, Any)
			} else {
				v.Shape = Shape{}
			}
		}
		train, test := v, v
		train.Part, test.Part = Part{split, false}, Part{split, true}
		result.Items = append(result.Items, train, test)
	}
	result.Number = float64(len(result.Items))
	return result
}

// minImbalance keeps rounding from making the sides equal, in any table of ten rows or more.
const minImbalance = 0.199

func isUneven(c *Call) bool {
	test, hasTest := c.arg(-1, "test_size")
	train, hasTrain := c.arg(-1, "train_size")
	first, _ := c.arg(0, "")
	switch rows := shapeOf(first).rows(); {
	case rows != Any && rows < 10 || hasTest && test.Class != Float || hasTrain && train.Class != Float:
		return false
	case !hasTest && !hasTrain:
		return true
	case !hasTest:
		test.Number = 1 - train.Number
	case !hasTrain:
		train.Number = 1 - test.Number
	}
	return math.Abs(train.Number-test.Number) > minImbalance
}

// sameRows reports whether a and b may have as many rows, and fails the call if not.
func sameRows(c *Call, a, b Value) bool {
	a, b = measured(a), measured(b)
	switch {
	case a.Part.Split != nil && a.Part.Split == b.Part.Split && a.Part.Test != b.Part.Test:
		c.fail(OtherSide, a, b)
	case differ(a.Shape.rows(), b.Shape.rows()):
		c.failCount(OtherRows, a.Shape.rows(), b.Shape.rows(), a, b)
	}
	return c.Fault == nil
}

// metric is the model of a score that takes the truth and the predictions.
func metric(c *Call) Value {
	truth, _ := c.arg(0, "y_true")
	predicted, _ := c.arg(1, "y_pred")
	sameRows(c, truth, predicted)
	return Value{}
}

func crossValidate(c *Call) Value {
	x, _ := c.arg(1, "X")
	y, _ := c.arg(2, "y")
	sameRows(c, x, y)
	return Value{}
}
