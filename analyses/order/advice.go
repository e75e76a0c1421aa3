package order

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

func note(at dataflow.Place, format string, args ...any) []analyses.Note {
	return []analyses.Note{{At: at, Message: fmt.Sprintf(format, args...)}}
}

func (c *nameCheck) definedLater(read *dataflow.Unbound, now dataflow.Place, d definition) analyses.Finding {
	verb, what := "defined", fmt.Sprint("cell ", d.cell)
	if _, ok := d.By.(*frontend.Alias); ok {
		verb, what = "imported", "the import"
	} else if d.cell == now.Cell {
		what = "the definition"
	}
	return analyses.Finding{
		Rule:    outOfOrderRule,
		Message: fmt.Sprintf("`%s` is used before it is %s", read.Name, verb),
		Related: note(d.place(), "`%s` is %s here", read.Name, verb),
		Help:    fmt.Sprintf("move %s above this use, or a run from top to bottom fails here", what),
	}
}

func (c *nameCheck) importedLater(read *dataflow.Unbound, star *dataflow.Star, certain bool) analyses.Finding {
	f := analyses.Finding{
		Rule:    outOfOrderRule,
		Message: fmt.Sprintf("`%s` is used before it is imported", read.Name),
		Related: note(star.At, "`%s` is imported here", read.Name),
		Help:    "move that code above this use, or a run from top to bottom fails here",
	}
	if !certain {
		f.Message, f.Related = fmt.Sprintf("`%s` is used before any code that could define it", read.Name), note(star.At, "it may come from here")
	}
	return f
}

// foreignLiterals come with pasted JSON or R.
var foreignLiterals = map[string]string{"true": "True", "false": "False", "null": "None", "TRUE": "True", "FALSE": "False", "NULL": "None"}

// undefined returns the finding for a name that no cell defines, unless it may be a parameter.
func (c *nameCheck) undefined(read *dataflow.Unbound) (analyses.Finding, bool) {
	name := read.Name
	f := analyses.Finding{Rule: undefinedRule, Message: fmt.Sprintf("`%s` is not defined", name)}
	inner, isInner := c.definitions.inner[name]
	line, near := library.ImportOf(name), c.nearest(name, read.At)
	isCode := c.isCalledOrDotted(read)
	switch {
	case name == "__file__":
		f.Help = "a notebook has no `__file__`; use `pathlib.Path.cwd()`"
	case foreignLiterals[name] != "":
		f.Help, f.Fix = fmt.Sprintf("Python spells it `%s`", foreignLiterals[name]), c.respell(read, foreignLiterals[name])
	case among(python2Names, name) && line == "" && !isInner && name != "file":
		f.Help = "it is a built-in of Python 2, which Python 3 does not have"
	case line != "" && (name != strings.ToLower(name) || isCode && !isInner): // else it could as well be a variable
		f.Help, f.Fix = fmt.Sprintf("add `%s`", line), c.addImport(read, line)
	case isInner:
		f.Related, f.Help = ownedElsewhere(inner)
	case near != "":
		f.Help, f.Fix = fmt.Sprintf("did you mean `%s`?", near), c.respell(read, near)
	case c.Graph.Program.Parametrised && !isCode:
		return f, false
	default:
		f.Help = "define it above this use; if the code runs, the name is left over from code that is gone"
	}
	return f, true
}

func (c *nameCheck) isCalledOrDotted(read *dataflow.Unbound) bool {
	rest := c.cells.numbered(read.At.Cell).Source[read.At.End:]
	return strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, ".")
}

func ownedElsewhere(d definition) (related []analyses.Note, help string) {
	switch owner := d.owner.(type) {
	case *frontend.FunctionDef:
		return note(d.place(), "this `%s` is local to `%s`", d.Name, owner.Name), fmt.Sprintf("return it from `%s` and assign it, or pass it as an argument", owner.Name)
	case *frontend.ClassDef:
		return note(d.place(), "this `%s` belongs to the class `%s`", d.Name, owner.Name), fmt.Sprintf("write `self.%s` or `%s.%[1]s`", d.Name, owner.Name)
	case *frontend.Magic:
		return note(d.place(), "this `%s` is local to `%%%s`", d.Name, owner.Name), "use `%time`, which keeps its variables"
	}
	return note(d.place(), "this `%s` ends with its comprehension", d.Name), "define it outside the comprehension, or use a `for` loop"
}

// nearest returns the global name that was probably meant at a place, or "". One that starts with another letter is
// most often its sibling, as y_train is of X_train.
func (c *nameCheck) nearest(name string, at dataflow.Place) (near string) {
	best, typed := (len(name)+1)/3+1, strings.ToLower(name)
	for known, all := range c.definitions.global {
		lower := strings.ToLower(known)
		if lower[0] != typed[0] || max(len(known)-len(name), len(name)-len(known)) > best || known == name || !isBefore(all[0].effect(), at) {
			continue
		}
		if distance := levenshtein.ComputeDistance(typed, lower); distance < best || distance == best && known < near {
			best, near = distance, known
		}
	}
	return near
}

func (c *nameCheck) unassignedLocal(read *dataflow.Unbound, first definition) analyses.Finding {
	function := first.owner.(*frontend.FunctionDef).Name
	f := analyses.Finding{
		Rule:    undefinedRule,
		Message: fmt.Sprintf("`%s` is local to `%s`, and has no value yet", read.Name, function),
		Related: note(first.place(), "this makes it local to all of `%s`", function),
		Help:    "assign it before this use",
	}
	if c.definitions.global[read.Name] != nil {
		f.Help = fmt.Sprintf("pass it as an argument, or declare `global %s`", read.Name)
	}
	return f
}

func deleted(read *dataflow.Unbound, d definition) analyses.Finding {
	return analyses.Finding{
		Rule:    undefinedRule,
		Message: fmt.Sprintf("`%s` is used after it was deleted", read.Name),
		Related: note(d.place(), "`%s` is deleted here", read.Name),
		Help:    "move the `del` below the last use",
	}
}

func endedWithHandler(read *dataflow.Unbound, d definition) analyses.Finding {
	return analyses.Finding{
		Rule:    undefinedRule,
		Message: fmt.Sprintf("`%s` is not defined after its `except` clause", read.Name),
		Related: note(d.place(), "Python deletes `%s` at the end of this clause", read.Name),
		Help:    "assign it to another name inside the clause",
	}
}

func onlyInBranch(read *dataflow.Unbound, d definition) analyses.Finding {
	return analyses.Finding{
		Rule: undefinedRule, Severity: analyses.Warning,
		Message: fmt.Sprintf("`%s` is defined only in a branch that is not taken", read.Name),
		Related: note(d.place(), "with the values that the notebook sets, this does not run"),
		Help:    "define it in every branch, or put this use under the same condition",
	}
}
