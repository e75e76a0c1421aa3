package expectations

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
)

var mismatchRule = &analyses.Rule{
	Name: "data-mismatch", Family: "expect", Severity: analyses.Warning, ReadsData: true,
	Summary: "The data file breaks what the code expects of it.",
	Doc: `The file that lies beside the notebook has rows on which this operation raises, makes values missing or repeats
rows: text where a number is needed, a gap where none may be, a value that a mapping lacks, a date in another
format, a repeated key, a number out of range, or a row with too many fields. Text or NaN that reaches an estimator
which cannot take it counts too. The finding shows the first such rows.

The file is read with the arguments of the notebook's own call, and the filling, cleaning and filtering that the
code does on the way are taken into account. Where a step is not known, nothing is reported.

Not reported: a file that is absent, ` + "`errors=\"coerce\"`" + `, missing values that the code then fills or drops, and a fault
that raises nothing and reaches no output.`,
	File: "rent.csv", Data: "flat,monthly\n1a,950\n1b,$1200",
	Bad: `import pandas as pd

rent = pd.read_csv("rent.csv")
print(rent["monthly"].astype(float).mean())`,
	Good: `import pandas as pd

rent = pd.read_csv("rent.csv")
print(rent["monthly"].str.lstrip("$").astype(float).mean())`,
}

// fault is a row of a file that breaks something. It is reported where it first does.
type fault struct {
	file, column string
	line         int
}

func reportMismatches(pass *analyses.Pass) {
	loads := slices.DeleteFunc(loadsOf(pass.Graph), func(load *dataflow.Node) bool { return !load.Details().Header.Read })
	if len(loads) == 0 {
		return
	}
	demands := Demands(pass.Graph)
	violations, failed := make([]*schema.Violation, len(demands)), map[dataflow.Place]bool{}
	byLoad := map[*dataflow.Node][]int{}
	for i, demand := range demands {
		byLoad[demand.Load] = append(byLoad[demand.Load], i)
	}
	for _, group := range sameFiles(loads) {
		load := group[0]
		var indexes []int
		var expectations []schema.Expectation
		var earlier schema.ExpectationMap[struct{}] // a fault is reported only where it first is one
		for _, same := range group {
			for _, i := range byLoad[same] {
				if e := demands[i].Expectation; earlier.Add(e, struct{}{}) {
					indexes, expectations = append(indexes, i), append(expectations, e)
				}
			}
		}
		report := schema.Report{Fault: load.Details().Header.Fault}
		if report.Fault == nil && expectations != nil {
			report = pass.Files.Check(load.Details().Source, expectations)
		}
		if report.Fault != nil && !load.Tried && !failed[load.Place] {
			pass.Findings, failed[load.Place] = append(pass.Findings, loadFinding(load, report.Fault)), true
		}
		for i, violation := range report.Violations {
			violations[indexes[i]] = violation
		}
	}
	reported, findingAt := map[fault]bool{}, map[dataflow.Place]int{}
	for i, demand := range demands {
		v := violations[i]
		if v == nil {
			continue
		}
		f := fault{file: demand.Load.Details().Source.Path, column: demand.Column}
		if v.Cause == schema.EmptyRow {
			f.column = ""
		} else if len(v.First) > 0 {
			f.line = v.First[0].Line
		}
		if reported[f] {
			continue
		}
		reported[f] = true
		if at, found := findingAt[demand.By.Place]; !found {
			findingAt[demand.By.Place] = len(pass.Findings)
			pass.Findings = append(pass.Findings, mismatchFinding(demand, v))
		} else if finding := &pass.Findings[at]; len(finding.Related) < maxNotes {
			finding.Related = append(finding.Related, rowNotes(demand, v)[0])
		}
	}
}

const maxNotes = 8

// sameFiles groups the loads that read one file in one way, so that it is streamed once for all of them.
func sameFiles(loads []*dataflow.Node) (groups [][]*dataflow.Node) {
	index := map[string]int{}
	for _, load := range loads {
		key := fmt.Sprintf("%#v", *load.Details().Source)
		i, found := index[key]
		if !found {
			i, index[key], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], load)
	}
	return groups
}

// loadFinding blames the call's arguments if others would suit the file, and else the fault.
func loadFinding(load *dataflow.Node, fault *schema.Violation) analyses.Finding {
	var cause, help string
	switch misread := load.Details().Header.Misread; {
	case misread != nil:
		cause, help = misread.Cause, misread.Repair
	case len(fault.First) > 0:
		cause, help = fmt.Sprintf("at line %d, %s", fault.First[0].Line, fault.Cause), fault.Help
	default:
		cause, help = fault.Cause, fault.Help
	}
	return analyses.Finding{
		Rule: mismatchRule, At: load.Place, Related: analyses.Callers(load), Help: cmp.Or(help, "repair the file"),
		Message: fmt.Sprintf("%s does not load properly: %s", analyses.FileName(load), cause),
	}
}

func mismatchFinding(d Demand, v *schema.Violation) analyses.Finding {
	what, help := wording(d)
	f := analyses.Finding{
		Rule: mismatchRule, At: d.By.Place, Label: consequences[d.Effect], Help: cmp.Or(v.Help, help),
		Message: fmt.Sprintf("%s in %s %s", analyses.List(append([]string{d.Column}, d.With...)), analyses.FileName(d.Load), what),
		Related: append(analyses.Callers(d.By), rowNotes(d, v)...),
	}
	if misread := d.Load.Details().Header.Misread; misread != nil {
		f.Message, f.Help = f.Message+": "+misread.Cause, misread.Repair
	}
	return f
}

var consequences = [...]string{
	dataflow.Raises:  "raises an error",
	dataflow.Loses:   "silently gives NaN",
	dataflow.Repeats: "silently repeats rows",
	dataflow.Garbles: "raises an error, or silently repeats the text",
	dataflow.Skips:   "stays NaN, and is silently left out of its row's result",
}

// wording says what is wrong with a column, and what to do about it.
func wording(d Demand) (what, help string) {
	estimator := d.By.Op >= library.Fit && d.By.Op <= library.CrossValidate
	switch d.Kind {
	case schema.Present:
		return "has missing values", "fill them or drop their rows first"
	case schema.Integer:
		return "has values that are no integers", "clean or fill them first; the type `Int64` takes missing values"
	case schema.Date:
		help = "repair them, or pass the `format` that they have; `format=\"mixed\"` can silently swap day and month"
		if d.Format != "" {
			return fmt.Sprintf("has values that are no dates like `%s`", d.Format), help
		}
		return "has values that are no dates like its first one", help
	case schema.OneOf:
		return "has values that the code does not provide for", "repair them, or add them to the code"
	case schema.Between:
		return "has values out of range", "repair them, or allow for them in the code"
	case schema.Unique:
		return "is not unique", "remove the repeated rows first"
	case schema.Textual:
		return "is loaded as numbers, and not as text", "load it with `dtype=str`, or convert it with `astype(str)`"
	case schema.Temporal:
		if _, asked := d.Load.Details().Source.Options["parse_dates"]; asked {
			return "is not loaded as dates", "list it in `parse_dates`, and repair its values that are no dates"
		}
		return "is not loaded as dates", "pass `parse_dates`, or convert it with `to_datetime`"
	}
	if estimator {
		return "has text, and the estimator takes only numbers", "encode or drop the column first"
	}
	return "has values that are no numbers", "clean them first, or convert with `to_numeric(..., errors=\"coerce\")`"
}

// rowNotes shows the first offending rows, at the load.
func rowNotes(d Demand, v *schema.Violation) (notes []analyses.Note) {
	file := d.Load.Details().Source.Path
	for i, row := range v.First {
		text := fmt.Sprintf("%s:%d: `%s` is missing", file, row.Line, d.Column)
		if row.Value != "" {
			text = fmt.Sprintf("%s:%d: `%s` is %s", file, row.Line, d.Column, strconv.Quote(row.Value))
		}
		if i == 0 && v.Cause != "" {
			text += "; " + v.Cause
		}
		if more := v.Count - len(v.First); i == len(v.First)-1 && more > 0 {
			text += fmt.Sprintf(" (and %d more)", more)
		}
		notes = append(notes, analyses.Note{At: d.Load.Place, Message: text})
	}
	if notes == nil {
		notes = []analyses.Note{analyses.NoteAt(d.Load, "`%s` is loaded here", d.Column)}
	}
	return notes
}
