package sketch

import (
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// kindOf returns the kind of step that an operation is, if any.
func kindOf(n *dataflow.Node) Kind {
	switch n.Op {
	case library.Load:
		return Load
	case library.Rescale, library.Encode, library.Window, library.Aggregate, library.Categories:
		return Prepare
	case library.Fit:
		if !n.Traits.Has(library.Stateless) {
			return Prepare
		}
	case library.Oversample:
		return Resample
	case library.Part:
		return Part
	case library.Sample, library.Subset, library.Slice, library.Mask, library.Take, library.Without:
		if n.Op == library.Sample && n.Traits.Has(library.Copies) {
			return Resample
		} else if n.HasRows() && (n.Op != library.Slice || !n.Repeated) { // a slice in a loop is a batch or a window
			return Selection
		}
	case library.Train:
		return Model
	case library.Evaluate:
		return Evaluation
	case library.CrossValidate:
		if !n.Traits.Has(library.Searches) { // a search's folds are part of its training
			return Folds
		}
	}
	return ""
}

// followed returns the inputs through which rows, or what was learnt from them, get into n.
func followed(n *dataflow.Node) []*dataflow.Node {
	switch n.Op {
	case library.Load:
		return nil
	case library.Describe:
		if !n.Traits.Has(library.Positions) {
			return nil
		}
		return n.Inputs[:1]
	case library.Train:
		if n.Traits.Has(library.Incremental) {
			return n.Inputs[:2]
		}
		return n.Inputs[1:2]
	case library.Fit, library.CrossValidate:
		return n.Inputs[1:2]
	case library.Part, library.Mask, library.Slice, library.Bundle, library.Touch:
		return n.Inputs[:min(1, len(n.Inputs))]
	case library.SetColumns:
		return n.Inputs[:min(2, len(n.Inputs))]
	}
	return n.Inputs
}
