package misuse

import (
	"fmt"

	"nbcheck/analyses"
	"nbcheck/analyses/library/exact"
)

var typeRule = &analyses.Rule{
	Name: "wrong-type", Family: "misuse", Severity: analyses.Error,
	Summary: "A value's class does not allow what is done with it.",
	Doc: `Python raises a ` + "`TypeError`" + ` or an ` + "`AttributeError`" + `: a string is added to a number, an item of a tuple is assigned, a
list is asked for its ` + "`shape`" + `, a number is iterated over, or a variable that hides a function is called.` + exemptions,
	Bad: `import pandas as pd

trips = pd.read_csv("trips.csv")
print("rows: " + len(trips))`,
	Good: `import pandas as pd

trips = pd.read_csv("trips.csv")
print(f"rows: {len(trips)}")`,
}

var itemRule = &analyses.Rule{
	Name: "missing-item", Family: "misuse", Severity: analyses.Error,
	Summary: "An index is out of range, or a dict lacks the key.",
	Doc:     `The key and all that the container holds are known, so Python raises an ` + "`IndexError`" + ` or a ` + "`KeyError`" + `.` + exemptions,
	Bad: `settings = {"epochs": 10, "rate": 0.1}
print(settings["epoch"])`,
	Good: `settings = {"epochs": 10, "rate": 0.1}
print(settings["epochs"])`,
}

var zeroRule = &analyses.Rule{
	Name: "zero-division", Family: "misuse", Severity: analyses.Error,
	Summary: "A number is divided by zero.",
	Doc:     `Python's own numbers raise a ` + "`ZeroDivisionError`" + `. Arrays do not, and are not reported.` + exemptions,
	Bad: `def precision(hits, false_alarms):
    return hits / (hits + false_alarms)

print(precision(0, 0))`,
	Good: `def precision(hits, false_alarms):
    return hits / (hits + false_alarms) if hits else 0.0

print(precision(0, 0))`,
}

var argumentsRule = &analyses.Rule{
	Name: "wrong-arguments", Family: "misuse", Severity: analyses.Error,
	Summary: "A call does not fit the parameters of its function.",
	Doc: `An argument is missing, is one too many, is given twice or has a name that the function lacks. This is typical of a
function that was changed after the cells that call it had run. It covers the notebook's own functions, methods and classes,
unless they have a decorator.` + exemptions,
	Bad: `def scaled(value, low, high):
    return (value - low) / (high - low)

print(scaled(3, 10))`,
	Good: `def scaled(value, low, high):
    return (value - low) / (high - low)

print(scaled(3, 0, 10))`,
}

var classNames = map[exact.Class]string{
	exact.Bool: "a bool", exact.Int: "an integer", exact.Float: "a float", exact.Text: "a string", exact.List: "a list",
	exact.Tuple: "a tuple", exact.Set: "a set", exact.Dict: "a dict", exact.Array: "a NumPy array", exact.Values: "an array",
	exact.Tensor: "a tensor", exact.Series: "a series", exact.Frame: "a frame", exact.Index: "a pandas index",
}

func (c crash) class(culprit int) string { return classNames[c.Culprits[culprit].Class] }

func (c crash) classOrigin(culprit int) []analyses.Note {
	return c.origin(culprit, "%s is made here, as %s", c.name(culprit, "it"), c.class(culprit))
}

func unable(c crash) analyses.Finding {
	f := analyses.Finding{
		Rule:    typeRule,
		Message: fmt.Sprintf("%s is %s, which %s", c.name(0, "this value"), c.class(0), c.inability()),
		Related: c.classOrigin(0),
		Help:    "check that it is the value that was meant, or convert it first",
	}
	if c.Problem == exact.NotCallable {
		f.Help = "remove the parentheses, use square brackets for an item, or rename a variable that hides a function"
	} else if c.Name == "for" {
		f.Help = "to count up to it, use `range`"
	}
	return f
}

func notAMethod(c crash) analyses.Finding {
	return analyses.Finding{
		Rule:    typeRule,
		Message: fmt.Sprintf("%s is %s, whose `%s` is no method", c.name(0, "this value"), c.class(0), c.Name),
		Related: c.classOrigin(0),
		Help:    "remove the parentheses",
	}
}

func immutable(c crash) analyses.Finding {
	return analyses.Finding{
		Rule:    typeRule,
		Message: fmt.Sprintf("%s is %s, whose items cannot be changed", c.name(0, "this value"), c.class(0)),
		Related: c.classOrigin(0),
		Help:    "build a new one, or convert it to a list first",
	}
}

func wrongKey(c crash) analyses.Finding {
	f := analyses.Finding{
		Rule:    typeRule,
		Message: fmt.Sprintf("%s is %s, which cannot be indexed by %s", c.name(0, "this value"), c.class(0), c.class(1)),
		Related: c.classOrigin(0),
		Help:    "index it by one integer or one slice, or convert it to an array or a frame first",
	}
	if c.Culprits[0].Class == exact.Frame {
		f.Help = "use `.iloc` for positions, or `.loc` for labels"
	}
	return f
}

func wrongOperand(c crash) analyses.Finding {
	return analyses.Finding{
		Rule:    typeRule,
		Message: fmt.Sprintf("`%s` cannot combine %s, %s, with %s, %s", c.Name, c.name(0, "its left side"), c.class(0), c.name(1, "its right side"), c.class(1)),
		Related: append(c.classOrigin(0), c.classOrigin(1)...),
		Help:    "convert one of them, as with `str`, `float` or `np.array`",
	}
}

func outOfRange(c crash) analyses.Finding {
	f := analyses.Finding{
		Rule:    itemRule,
		Message: fmt.Sprintf("index %d is out of range for %s, whose size there is %d", c.Got, c.name(0, "this value"), c.Want),
		Related: c.classOrigin(0),
		Help:    fmt.Sprintf("use an index from 0 to %d", c.Want-1),
	}
	if c.Want == 0 {
		f.Help = "fill it first; a list grows by `append`"
	}
	return f
}

func noKey(c crash) analyses.Finding {
	key := c.Culprits[1].Name
	if c.Culprits[1].Class != exact.Text {
		key = fmt.Sprint(c.Culprits[1].Number)
	}
	f := analyses.Finding{
		Rule:    itemRule,
		Message: fmt.Sprintf("%s has no key `%s`", c.name(0, "this dict"), key),
		Related: c.classOrigin(0),
		Help:    "set the key first, or read it with `get`",
	}
	var keys []string
	for _, key := range c.Culprits[0].Items {
		if key.Class == exact.Text {
			keys = append(keys, key.Name)
		}
	}
	if keys != nil {
		f.Help = "its keys include " + analyses.List(keys)
	}
	return f
}

func zeroDivisor(c crash) analyses.Finding {
	return analyses.Finding{
		Rule:    zeroRule,
		Message: fmt.Sprintf("this divides by %s, which is zero", c.name(0, "a number")),
		Help:    "test for zero before dividing",
	}
}

func wrongArguments(c crash) analyses.Finding {
	f := analyses.Finding{Rule: argumentsRule, Related: c.origin(0, "it is defined here"), Help: "make the call and the definition agree"}
	switch name := c.name(0, "the function"); c.Problem {
	case exact.TooManyArguments:
		f.Message = fmt.Sprintf("%s takes at most %s by position, but is given %d", name, count(c.Want, "argument"), c.Got)
		if c.Want < 0 {
			f.Message, f.Help = name+" has no parameter for its own instance", "give it `self` as its first parameter"
		}
	case exact.MissingArgument:
		f.Message = fmt.Sprintf("%s needs an argument for `%s`", name, c.Name)
	case exact.UnknownKeyword:
		f.Message = fmt.Sprintf("%s takes no argument by the name `%s`", name, c.Name)
	default:
		f.Message = fmt.Sprintf("%s is given `%s` twice, by position and by name", name, c.Name)
	}
	return f
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
