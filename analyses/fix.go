package analyses

import "nbcheck/analyses/dataflow"

// Fix is an edit that repairs a finding, if it is what the author meant.
type Fix struct {
	Title       string
	At          dataflow.Place // empty for an insertion
	Replacement string
}
