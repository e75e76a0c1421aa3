//go:build differential

package dataflow_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	seed   = flag.Int("seed", 1, "of the generated programs")
	count  = flag.Int("programs", 4000, "how many programs each Python generates")
	update = flag.Bool("update", false, "write the first programs of each Python to "+recordedPrograms)
)

const recordedPerPython = 600

// TestAgreesWithPandasAndPolars needs Pythons with pandas, polars, pyarrow and openpyxl. NBCHECK_PYTHON lists
// them as PATH does. To exercise every entry of the tables, one must have pandas 2.
func TestAgreesWithPandasAndPolars(t *testing.T) {
	pythons := filepath.SplitList(os.Getenv("NBCHECK_PYTHON"))
	if len(pythons) == 0 {
		t.Fatal("NBCHECK_PYTHON must name a Python that has pandas and polars")
	}
	scores, called := map[string]*score{}, entries{}
	var sample []byte
	for _, python := range pythons {
		lines := generate(t, python)
		for _, p := range decodePrograms(t, bytes.NewReader(lines)) {
			if scores[p.Library] == nil {
				scores[p.Library] = new(score)
			}
			p.check(t, scores[p.Library])
			called.add(t, p)
		}
		sample = append(sample, bytes.Join(bytes.SplitAfter(lines, []byte("\n"))[:min(recordedPerPython, *count)], nil)...)
	}
	for _, library := range slices.Sorted(maps.Keys(scores)) {
		t.Logf("%s: %v", library, scores[library])
	}
	called.checkComplete(t)
	if *update {
		record(t, sample)
	}
}

func generate(t *testing.T, python string) []byte {
	t.Helper()
	var complaints strings.Builder
	command := exec.Command(python, "testdata/frame_programs.py", strconv.Itoa(*seed), strconv.Itoa(*count))
	command.Env, command.Stderr = append(os.Environ(), "POLARS_MAX_THREADS=1", "PYTHONHASHSEED=0"), &complaints
	lines, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", python, err, &complaints)
	}
	return lines
}

func record(t *testing.T, lines []byte) {
	t.Helper()
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = writer.Write(lines) // a buffer takes everything
	writer.Close()
	if err := os.WriteFile(recordedPrograms, packed.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}
