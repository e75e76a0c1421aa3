package report

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"nbcheck/analyses"
	"nbcheck/internal/build"
	"nbcheck/internal/check"
	"nbcheck/internal/rules"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

var sarifLevels = map[analyses.Severity]string{analyses.Error: "error", analyses.Warning: "warning", analyses.Hint: "note"}

// SARIF writes a log of one run, with the rules that its results name.
func SARIF(results []*check.Result) (output, notes string) {
	// A file that failed does not fail the run: GitHub would drop the results of all the others.
	invocation := sarifInvocation{ExecutionSuccessful: true}
	var findings []problem
	for _, p := range problemsOf(results) {
		if p.isWholeFile() {
			invocation.Notifications = append(invocation.Notifications, sarifNotificationOf(p))
		} else {
			findings = append(findings, p)
		}
	}
	broken := rulesOf(findings)
	run := sarifRun{
		Tool:        sarifTool{sarifDriver{"nbcheck", build.Version(), convert(broken, sarifRuleOf)}},
		Invocations: []sarifInvocation{invocation},
		ColumnKind:  "unicodeCodePoints",
		Results:     convert(findings, func(p problem) sarifResult { return sarifResultOf(p, slices.Index(broken, p.Rule)) }),
	}
	return encode(sarifLog{sarifSchema, "2.1.0", []sarifRun{run}}), fmt.Sprintln(Count(results))
}

func sarifRuleOf(rule *analyses.Rule) sarifRule {
	lead, _, _ := strings.Cut(strings.TrimSpace(rule.Doc), "\n\n")
	return sarifRule{
		ID:                   rule.Name,
		ShortDescription:     sarifText{Text: rule.Summary},
		FullDescription:      sarifText{Text: strings.ReplaceAll(lead, "\n", " ")},
		Help:                 sarifText{Text: rule.Doc, Markdown: rules.Explain(rule)},
		DefaultConfiguration: sarifConfiguration{sarifLevels[rule.Severity]},
		Properties:           sarifProperties{[]string{rule.Family}},
	}
}

// sarifNotificationOf never uses the level error, which would mean that the run failed.
func sarifNotificationOf(p problem) sarifNotification {
	level := "note"
	if p.Rule == fileFailed {
		level = "warning"
	}
	return sarifNotification{level, sarifMessage(fmt.Sprint(p.file.Status, ": ", p.Message)), []sarifLocation{sarifLocationOf(p)}}
}

func sarifResultOf(p problem, ruleIndex int) sarifResult {
	message := p.placedMessage()
	if p.Help != "" {
		message += "\nhelp: " + p.Help
	}
	return sarifResult{
		RuleID: p.Rule.Name, RuleIndex: ruleIndex, Level: sarifLevels[p.Severity],
		Message:   sarifMessage(message),
		Locations: []sarifLocation{sarifLocationOf(p)},
		// GitHub reads no other key. Its own value hashes the next 100 characters of the file, which in a
		// notebook can hold an execution count.
		PartialFingerprints: map[string]string{"primaryLocationLineHash": p.id()},
		CodeFlows:           sarifCodeFlows(p),
	}
}

// sarifCodeFlows keeps the order of the notes, and puts the finding ahead of the first that stands below it.
func sarifCodeFlows(p problem) []sarifCodeFlow {
	if len(p.Related) == 0 {
		return nil
	}
	steps := convert(p.Related, func(note check.Note) problem {
		return problem{check.Finding{Message: note.Message, Start: note.At}, p.file, p.path}
	})
	at := slices.IndexFunc(steps, func(step problem) bool { return step.Start.FileLine > p.Start.FileLine })
	if at < 0 {
		at = len(steps)
	}
	flow := convert(slices.Insert(steps, at, p), func(step problem) sarifStep {
		location := sarifLocationOf(step)
		location.Message = sarifMessage(step.placedMessage())
		return sarifStep{location}
	})
	return []sarifCodeFlow{{[]sarifThreadFlow{{flow}}}}
}

func sarifLocationOf(p problem) sarifLocation {
	region := sarifRegion{StartLine: p.Start.FileLine, EndLine: p.End.FileLine}
	if p.file.Script { // a cell's columns are not those of its JSON
		region.StartColumn, region.EndColumn = p.Start.Column, p.End.Column
	}
	return sarifLocation{Physical: sarifPhysicalLocation{sarifArtifactOf(p.path), region}}
}

func sarifArtifactOf(path string) sarifArtifact {
	if filepath.IsAbs(path) {
		return sarifArtifact{URI: (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()}
	}
	// A colon could be taken for the end of a scheme.
	return sarifArtifact{strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A"), "%SRCROOT%"}
}

// sarifMessage escapes what a viewer would take for a placeholder or a link. Brackets stay as they are where
// there is no link, since not every viewer removes the backslashes.
func sarifMessage(text string) sarifText {
	escapes := []string{"{", "{{", "}", "}}"}
	if strings.Contains(text, "](") {
		escapes = append(escapes, `\`, `\\`, "[", `\[`, "]", `\]`)
	}
	return sarifText{Text: strings.NewReplacer(escapes...).Replace(text)}
}
