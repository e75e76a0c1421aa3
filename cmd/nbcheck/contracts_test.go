//go:build differential

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// TestExportedContracts needs a Python with pandera and frictionless, named by NBCHECK_PYTHON.
func TestExportedContracts(t *testing.T) {
	script, _ := filepath.Abs("testdata/gradebook_contracts.py")
	t.Chdir("../../examples/gradebook")
	run := func(program string, args ...string) []byte {
		output, err := exec.Command(program, args...).Output()
		if err != nil {
			t.Fatalf("%s %q: %v", program, args, err)
		}
		return output
	}
	export := func(format, input string) string {
		path := filepath.Join(t.TempDir(), format)
		if err := os.WriteFile(path, run("nbcheck", "data", "Gradebook.ipynb", "--format", format, "--input", input), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for _, test := range []struct{ input, file, pandera, frictionless string }{
		{"Grades.csv", "Grades.csv", "accepts", "accepts"},
		{"Emails.csv", "Emails.csv", "accepts", "accepts"},
		{"Grades.csv", "bad/missing-value.csv", "rejects", "rejects"},
		{"Grades.csv", "bad/extra-value.csv", "rejects", "rejects"},
		{"Emails.csv", "bad/duplicate-value.csv", "rejects", "rejects"},
		{"Grades.csv", "bad/different-format.csv", "rejects", "rejects"},
		{"Grades.csv", "bad/different-data.csv", "rejects", "rejects"},
	} {
		got := run(os.Getenv("NBCHECK_PYTHON"), script, export("pandera", test.input), export("table-schema", test.input), test.input, test.file)
		if want := "pandera " + test.pandera + "\nfrictionless " + test.frictionless + "\n"; string(got) != want {
			t.Errorf("%s:\n%s", test.file, got)
		}
	}
}
