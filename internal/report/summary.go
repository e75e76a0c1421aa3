package report

import (
	"fmt"
	"strings"

	"nbcheck/analyses"
	"nbcheck/internal/check"
)

// JobSummary lists every problem in Markdown, the worst first. It takes at most room bytes, and says what it left out.
func JobSummary(results []*check.Result, room int) string {
	const leftOut = "\nThis summary is full. The step's log has the other %d.\n"
	problems := worstFirst(problemsOf(results))
	room -= len(fmt.Sprintf(leftOut, len(problems)))

	var page strings.Builder
	fmt.Fprintf(&page, "\n## nbcheck\n\n%s\n\n%s", Count(results), ruleTable(problems))
	if page.Len() > room {
		return ""
	}
	for i, p := range problems {
		item := summaryItem(p)
		if page.Len()+len(item) > room {
			fmt.Fprintf(&page, leftOut, len(problems)-i)
			break
		}
		page.WriteString(item)
	}
	return page.String()
}

func ruleTable(problems []problem) string {
	if len(problems) == 0 {
		return ""
	}
	counts := map[*analyses.Rule]int{}
	for _, p := range problems {
		counts[p.Rule]++
	}
	table := "| Count | Rule | Means |\n| ---: | --- | --- |\n"
	for _, rule := range rulesOf(problems) {
		table += fmt.Sprintf("| %d | %s | %s |\n", counts[rule], rule.Name, rule.Summary)
	}
	return table + "\n"
}

func summaryItem(p problem) string {
	place := codeSpan(p.path)
	if !p.isWholeFile() {
		place = codeSpan(fmt.Sprint(p.path, ":", p.Start.FileLine))
		if !p.file.Script {
			place += ", " + cellAndLine(p.Start)
		}
	}
	return fmt.Sprintf("- **%s** %s in %s<br>%s\n", p.Severity, p.Rule.Name, place, codeSpan(p.Message))
}

// codeSpan keeps users' text as it is. Backslashes would not do: outside code, GitHub also finds
// addresses, mentions and emoji in the rendered text.
func codeSpan(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + " " + Printable(text) + " " + fence
}
