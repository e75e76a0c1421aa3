// Package misuse reports code that is certain to raise. The interpreter finds it, and each rule puts one kind into words.
//
// Not modelled: a crash under a condition that is not known, and one that only the data tells.
package misuse

import (
	"fmt"
	"slices"
	"strings"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library/exact"
)

// Analysis reports the misuse family.
var Analysis = &analyses.Analysis{
	Name:  "misuse",
	Rules: []*analyses.Rule{notFittedRule, noneRule, splitRule, unpackingRule, frameRule, shapeRule, layerRule, truthRule, typeRule, itemRule, zeroRule, argumentsRule},
	Run:   run,
}

// exemptions ends the documentation of every rule.
const exemptions = `

Like all of its family, it is silent under a condition that is not known, in a ` + "`try`" + `, in a ` + "`with`" + ` that may catch the
exception, in a cell tagged ` + "`raises-exception`" + `, and once code that nbcheck cannot see may have changed the value.`

// crash is a dataflow.Crash that is being put into words.
type crash struct {
	*dataflow.Crash
	graph *dataflow.Graph
}

var wordings = map[exact.Problem]func(crash) analyses.Finding{
	exact.NotFitted: notFitted, exact.UsesNone: usesNone, exact.GivenNone: usesNone, exact.Miscounted: miscounted,
	exact.OtherSide: otherSide, exact.NotAFrame: notAFrame, exact.NoTruth: ambiguousTruth,
	exact.NoBroadcast: twoShapes, exact.NoProduct: twoShapes, exact.NoJoin: twoShapes, exact.OtherRows: twoShapes,
	exact.NoReshape: noReshape, exact.TooManyIndices: tooManyIndices, exact.NoMatrix: noMatrix, exact.OtherWidth: otherWidth,
	exact.OtherFeatures: wrongLayerInput, exact.OtherChannels: wrongLayerInput, exact.OtherRank: wrongLayerInput,
	exact.OtherInput: otherInput, exact.OtherTarget: otherTarget,
	exact.NotAMethod:  notAMethod,
	exact.NoAttribute: unable, exact.NotCallable: unable, exact.NotIterable: unable, exact.NoItems: unable,
	exact.WrongKey: wrongKey, exact.Immutable: immutable, exact.WrongOperand: wrongOperand,
	exact.OutOfRange: outOfRange, exact.NoKey: noKey, exact.ZeroDivisor: zeroDivisor,
	exact.TooManyArguments: wrongArguments, exact.MissingArgument: wrongArguments,
	exact.UnknownKeyword: wrongArguments, exact.RepeatedArgument: wrongArguments,
}

func run(pass *analyses.Pass) {
	reported, causes := map[dataflow.Place]int{}, map[exact.Site]bool{}
	for i := range pass.Graph.Crashes {
		c := crash{&pass.Graph.Crashes[i], pass.Graph}
		if at, again := reported[c.At]; again {
			pass.Findings[at].Related = c.withCallers(pass.Findings[at].Related)
			continue
		}
		if cause := c.cause(); cause.Cell != 0 {
			if causes[cause] {
				continue
			}
			causes[cause] = true
		}
		f := wordings[c.Problem](c)
		f.At, f.Related = c.At, c.withCallers(slices.Compact(f.Related))
		reported[c.At], pass.Findings = len(pass.Findings), append(pass.Findings, f)
	}
}

// cause returns the code whose one repair would mend this crash and others, if there is any.
func (c crash) cause() exact.Site {
	switch first := c.Culprits[0]; {
	case first.Class == exact.None || c.Problem == exact.NotFitted || c.Problem == exact.NotAFrame:
		return first.Made
	case first.Part.Split != nil && (c.Problem == exact.OtherSide || c.Problem == exact.NoMatrix):
		return *first.Part.Split
	}
	return exact.Site{}
}

// maxNotes bounds the calls that are listed for a function which fails for many.
const maxNotes = 8

func (c crash) withCallers(notes []analyses.Note) []analyses.Note {
	for call := c.Calls; call != nil && len(notes) < maxNotes; call = call.Below {
		if note := (analyses.Note{At: call.Top, Message: "called from here"}); !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

// maxQuoted is the length beyond which code is not repeated in a message.
const maxQuoted = 40

// name returns the user's own words for a culprit, if they are few.
func (c crash) name(culprit int, otherwise string) string {
	return c.quote(c.Culprits[culprit].Read, otherwise)
}

func (c crash) quote(at exact.Site, otherwise string) string {
	code := c.graph.Text(at)
	if code == "" || len(code) > maxQuoted || strings.ContainsAny(code, "\n`") {
		return otherwise
	}
	return "`" + code + "`"
}

// origin returns a note on where a culprit was made, unless that is in the failing code itself.
func (c crash) origin(culprit int, format string, args ...any) []analyses.Note {
	made := dataflow.PlaceOf(c.Culprits[culprit].Made)
	if made.Cell == 0 || made.Site() == c.Culprits[culprit].Read || made.Cell == c.At.Cell && c.At.Start <= made.Start && made.End <= c.At.End {
		return nil
	}
	return []analyses.Note{{At: made, Message: fmt.Sprintf(format, args...)}}
}
