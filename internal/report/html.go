package report

import (
	"cmp"
	"crypto/sha256"
	_ "embed" // for the style sheet
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"nbcheck/analyses"
	"nbcheck/internal/check"
)

//go:embed html.css
var styleSheet string

// Up to so many files of a group are shown unfolded. A browser does not lay out the others until they are opened.
const maxUnfolded = 3

var severities = []analyses.Severity{analyses.Error, analyses.Warning, analyses.Hint}

// HTML writes one page that needs no other file and has no script. A result without a Page shows only its findings.
func HTML(results []*check.Result) (output, notes string) {
	var page markup
	var flagged, quiet, unchecked []*section
	for i, result := range results {
		s := newSection(&page, result, i+1)
		if len(result.Findings) > 0 {
			flagged = append(flagged, s)
		} else if result.Status == check.Checked {
			quiet = append(quiet, s)
		}
		if result.Status != check.Checked {
			unchecked = append(unchecked, s)
		}
	}
	totals := Count(results)
	writeHead(&page, totals)
	page.add("<header><h1>nbcheck</h1><p>%s</p></header>\n<main>\n", totals)
	writeRules(&page, flagged)
	writeGroup(&page, "Files with findings", flagged, len(flagged) <= maxUnfolded)
	writeUnchecked(&page, unchecked)
	writeGroup(&page, "Files without findings", quiet, len(results) <= maxUnfolded)
	page.put("</main>\n</html>\n")
	return page.String(), ""
}

// writeHead has the browser refuse everything but this very style sheet.
func writeHead(page *markup, totals Totals) {
	style := strings.Join(strings.Fields(styleSheet), " ") // the hash must outlast a change of line ends
	hash := sha256.Sum256([]byte(style))
	page.add(`<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-%s'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>nbcheck: %s</title>
<style>%s</style>
`, base64.StdEncoding.EncodeToString(hash[:]), totals, fragment(style))
}

// writeRules lists the rules that were broken, the gravest and commonest first, each with links to its findings.
func writeRules(page *markup, files []*section) {
	links := map[*analyses.Rule][]fragment{}
	for _, s := range files {
		for i, finding := range s.file.Findings {
			links[finding.Rule] = append(links[finding.Rule], tags(`<li><a href="#%s">%s, %s</a> %s`,
				s.findingID(i), s.file.Path, where(s.file, finding.Start), prose(finding.Message)))
		}
	}
	if len(links) == 0 {
		return
	}
	page.put(`<div class="list rules">`)
	for _, rule := range slices.SortedFunc(maps.Keys(links), func(a, b *analyses.Rule) int {
		return cmp.Or(slices.Index(severities, a.Severity)-slices.Index(severities, b.Severity), len(links[b])-len(links[a]), cmp.Compare(a.Name, b.Name))
	}) {
		page.add(`<details><summary><b class="count %s">%d</b> <b>%s</b> <span>%s</span></summary><ul>`,
			rule.Severity, len(links[rule]), rule.Name, prose(rule.Summary))
		for _, link := range links[rule] {
			page.put(link)
		}
		page.put("</ul></details>\n")
	}
	page.put("</div>\n")
}

func writeGroup(page *markup, title string, files []*section, unfolded bool) {
	if len(files) == 0 {
		return
	}
	page.add(`<h2>%s</h2><div class="list">`, title)
	for _, s := range files {
		s.write(unfolded)
	}
	page.put("</div>\n")
}

func writeUnchecked(page *markup, files []*section) {
	if len(files) == 0 {
		return
	}
	page.put(`<h2>Files not checked</h2><ul class="list unchecked">`)
	for _, s := range files {
		page.add(`<li><b class="count %s">%[1]s</b> <b>%s</b> <span>%s</span>`, s.file.Status, s.file.Path, s.file.Reason)
	}
	page.put("</ul>\n")
}
