package cli

import (
	"errors"
	"fmt"
	"os"

	"nbcheck/internal/check"
	"nbcheck/internal/report"
)

// maxJobSummary is the size beyond which the runner of GitHub Actions drops a step's summary, with an error.
const maxJobSummary = 1 << 20

func defaultFormat() string {
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		return "github"
	}
	return "text"
}

// withJobSummary makes the github format add to the job summary too. A run does not fail for want of one.
func withJobSummary(name string, format report.Format) report.Format {
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if name != "github" || path == "" {
		return format
	}
	return func(results []*check.Result) (output, notes string) {
		output, notes = format(results)
		if err := appendJobSummary(path, results); err != nil {
			notes += fmt.Sprintln("nbcheck: no job summary:", report.Printable(err.Error()))
		}
		return output, notes
	}
}

func appendJobSummary(path string, results []*check.Result) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil {
		_, err = file.WriteString(report.JobSummary(results, maxJobSummary-int(info.Size())))
	}
	return errors.Join(err, file.Close())
}
