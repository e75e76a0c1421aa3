package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// BenchmarkBesideRuff runs nbcheck and ruff by turns on the folder that NBCHECK_CORPUS names, so that
// the machine's load weighs on both alike, and reports their CPU times.
func BenchmarkBesideRuff(b *testing.B) {
	folder := os.Getenv("NBCHECK_CORPUS")
	if _, err := exec.LookPath("ruff"); err != nil || folder == "" {
		b.Skip("needs ruff on the PATH, and a folder of notebooks in NBCHECK_CORPUS")
	}
	binary := filepath.Join(b.TempDir(), "nbcheck")
	build := exec.Command("go", "build", "-o", binary, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	var ours, theirs float64
	for b.Loop() {
		ours += cpuSeconds(b, binary, "analyze", "--no-cache", "--format", "json", folder)
		theirs += cpuSeconds(b, "ruff", "check", "--isolated", "--no-cache", "--select", "F", "--output-format", "json", folder)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours/float64(b.N), "nbcheck-cpu-s")
	b.ReportMetric(theirs/float64(b.N), "ruff-cpu-s")
	b.ReportMetric(theirs/ours, "ruff/nbcheck")
}

func cpuSeconds(b *testing.B, program string, args ...string) float64 {
	command := exec.Command(program, args...)
	// Findings make the exit status 1, so it is the report that shows a good run.
	if report, err := command.Output(); len(report) == 0 {
		b.Fatalf("%s gave no report: %v", program, err)
	}
	return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
}
