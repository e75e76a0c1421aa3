package analyses

import (
	"fmt"
	"strings"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// NoteAt returns a note on an operation.
func NoteAt(n *dataflow.Node, format string, args ...any) Note {
	return Note{At: n.Place, Message: fmt.Sprintf(format, args...)}
}

// Callers returns the calls of the user's functions that lead to n.
func Callers(n *dataflow.Node) (notes []Note) {
	for call := n.Calls; call != nil; call = call.Below {
		isLambda := call.Top.Cell == n.Place.Cell && call.Top.Start <= n.Place.Start && n.Place.End <= call.Top.End
		if !isLambda {
			notes = append(notes, Note{At: call.Top, Message: "called from here"})
		}
	}
	return notes
}

// EstimatorName returns the user's name for a fitted estimator, or else its class.
func EstimatorName(n *dataflow.Node, otherwise string) string {
	for ; n.Variable == "" && n.Op != library.Construct && len(n.Inputs) > 0; n = n.Inputs[0] {
		continue
	}
	switch {
	case n.Variable != "":
		return "`" + n.Variable + "`"
	case n.Op == library.Construct && n.Name != "":
		return "`" + n.Name + "`"
	}
	return otherwise
}

// FileName returns what a Load reads, in words for a message.
func FileName(load *dataflow.Node) string {
	if source := load.Details().Source; source != nil && source.Path != "" {
		return "`" + source.Path + "`"
	}
	if load.Traits.Has(library.Unsure) || load.Constant == nil {
		return "the data"
	}
	return "`" + load.Constant.Text + "`"
}

const maxListed = 6

// List quotes the first few names.
func List(names []string) string {
	if len(names) > maxListed {
		return fmt.Sprintf("`%s` and %d more", strings.Join(names[:maxListed-1], "`, `"), len(names)-maxListed+1)
	}
	if last := len(names) - 1; last > 0 {
		return "`" + strings.Join(names[:last], "`, `") + "` and `" + names[last] + "`"
	}
	return "`" + strings.Join(names, "") + "`"
}
