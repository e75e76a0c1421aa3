package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// TestGradebook holds the example of docs/data.md to what that page says.
func TestGradebook(t *testing.T) {
	page, err := os.ReadFile("../../docs/data.md")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir("../../examples/gradebook")
	run := func(args ...string) (string, int) {
		command := exec.Command("nbcheck", append([]string{"data", "Gradebook.ipynb"}, args...)...)
		output, _ := command.Output()
		return string(output), command.ProcessState.ExitCode()
	}
	if table, _ := run(); table == "" || !strings.Contains(string(page), table) {
		t.Errorf("the page lacks\n%s", table)
	}
	if output, status := run("--against", "Grades.csv"); status != 0 {
		t.Errorf("the good file gives\n%s", output)
	}
	for _, kind := range strings.Fields("missing-value extra-value duplicate-value different-format different-data") {
		output, status := run("--against", "bad/"+kind+".csv")
		title, _, _ := strings.Cut(output, "\n")
		message, found := strings.CutPrefix(title, "warning[data-mismatch]: ")
		if status != 1 || !found || !strings.Contains(output, "1 warning.") || !strings.Contains(string(page), message) {
			t.Errorf("%s gives\n%s", kind, output)
		}
	}
}
