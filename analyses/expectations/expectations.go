// Package expectations finds columns that are not there, data files that break what the code expects of them,
// and predictions that get other features than the training did.
//
// The interpreter works out the columns of each table. This package carries each operation's necessary condition
// backward to the file that it constrains, with the steps and the filters on the way, and gives it up where one of
// them is not known.
//
// Not modelled: conditions across two files, such as that every key has a match, or across two columns, such as that
// both or neither of those that are added hold text.
package expectations

import "nbcheck/analyses"

// Analysis reports the expect family.
var Analysis = &analyses.Analysis{
	Name:  "expectations",
	Rules: []*analyses.Rule{missingRule, mismatchRule, featureRule},
	Run: func(pass *analyses.Pass) {
		reportMissing(pass)
		if pass.Selected[mismatchRule] {
			reportMismatches(pass)
		}
		reportFeatures(pass)
	},
}
