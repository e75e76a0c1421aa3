package report

import (
	"cmp"
	_ "embed" // for the style sheet
	"maps"
	"slices"

	"nbcheck/analyses"
	"nbcheck/internal/check"
)

//go:embed html.css
var styleSheet string

// Up to so many files of a group are shown unfolded. A browser does not lay out the others until they are opened.
const maxUnfolded = 3

// HTML writes one page that needs no other file and has no script. A result without a Page shows only its findings.
func HTML(results []*check.Result) (output, notes string) {
	var page markup
	var flagged, quiet []*section
	for i, result := range results {
		s := newSection(&page, result, i+1)
		if len(result.Findings) > 0 {
			flagged = append(flagged, s)
		} else if result.Status == check.Checked {
			quiet = append(quiet, s)
		}
	}
	totals := Count(results)
	writeHead(&page, totals)
	page.add("<header><h1>nbcheck</h1><p>%s</p></header>\n<main>\n", totals)
	if len(flagged) > 1 { // each file has an index of its own
		writeRules(&page, flagged)
	}
	writeUnchecked(&page, "Files that failed", check.Failed, results)
	writeGroup(&page, "Files with findings", flagged, len(flagged) <= maxUnfolded)
	writeUnchecked(&page, "Skipped files", check.Skipped, results)
	writeGroup(&page, "Files without findings", quiet, len(results) <= maxUnfolded)
	page.put("</main>\n</html>\n")
	return page.String(), ""
}

// writeHead has the browser refuse to run or load anything.
func writeHead(page *markup, totals Totals) {
	page.add(`<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>nbcheck: %s</title>
<style>%s</style>
`, totals, fragment(styleSheet))
}

// writeRules lists the rules that were broken, the gravest and commonest first, each with links to its findings.
func writeRules(page *markup, files []*section) {
	type group struct {
		rule     *analyses.Rule
		severity analyses.Severity // a finding's can differ from its rule's
	}
	links := map[group][]fragment{}
	for _, s := range files {
		for i, finding := range s.file.Findings {
			g := group{finding.Rule, finding.Severity}
			links[g] = append(links[g], tags(`<li><a href="#%s">%s, %s</a>%s`,
				s.findingID(i), s.file.Path, where(s.file, finding.Start), prose(finding.Message)))
		}
	}
	page.put(`<div class="list rules">`)
	for _, g := range slices.SortedFunc(maps.Keys(links), func(a, b group) int {
		return cmp.Or(slices.Index(severities, a.severity)-slices.Index(severities, b.severity),
			len(links[b])-len(links[a]), cmp.Compare(a.rule.Name, b.rule.Name))
	}) {
		page.add(`<details><summary><b class="count %s">%d</b> <b>%s</b> <span>%s</span></summary><ul>`,
			g.severity, len(links[g]), g.rule.Name, prose(g.rule.Summary))
		for _, link := range links[g] {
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

func writeUnchecked(page *markup, title string, status check.Status, results []*check.Result) {
	var items markup
	for _, file := range results {
		if file.Status == status {
			items.add(`<li><b class="count %s">%[1]s</b> <b>%s</b> <span>%s</span>`, status, file.Path, file.Reason)
		}
	}
	if items.Len() > 0 {
		page.add("<h2>%s</h2><ul class=\"list unchecked\">%s</ul>\n", title, fragment(items.String()))
	}
}
