package report

import (
	"fmt"

	"nbcheck/analyses"
	"nbcheck/internal/check"
)

// These types are an issue of Code Climate. GitLab's Code Quality report reads a part of it.
type (
	gitlabIssue struct {
		Type        string         `json:"type"`
		Categories  []string       `json:"categories"`
		CheckName   string         `json:"check_name"`
		Description string         `json:"description"`
		Severity    string         `json:"severity"`
		Fingerprint string         `json:"fingerprint"`
		Location    gitlabLocation `json:"location"`
	}
	gitlabLocation struct {
		Path  string      `json:"path"`
		Lines gitlabLines `json:"lines"`
	}
	gitlabLines struct {
		Begin int `json:"begin"`
		End   int `json:"end"`
	}
)

var gitlabSeverities = map[analyses.Severity]string{analyses.Error: "critical", analyses.Warning: "major", analyses.Hint: "info"}

// GitLab writes a Code Quality report. A failed file is an issue on its first line. A skipped one needs no
// repair, and is only counted in the notes.
func GitLab(results []*check.Result) (output, notes string) {
	issues := []gitlabIssue{}
	for _, p := range problemsOf(results) {
		if p.Rule == fileSkipped {
			continue
		}
		issues = append(issues, gitlabIssue{
			Type: "issue", Categories: []string{"Bug Risk"},
			CheckName: p.Rule.Name, Description: p.placedMessage(), Severity: gitlabSeverities[p.Severity], Fingerprint: p.id(),
			Location: gitlabLocation{p.path, gitlabLines{max(p.Start.FileLine, 1), max(p.End.FileLine, 1)}},
		})
	}
	return encode(issues), fmt.Sprintln(Count(results))
}
