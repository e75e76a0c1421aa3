package frontend

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"testing"
)

const recordedVerdicts = "testdata/recorded/syntax.jsonl"

// verdict is a line that testdata/oracle.py printed.
type verdict struct {
	Name, Source, Tree string
	Python, IPython    bool
}

func eachVerdict(tb testing.TB, path string, visit func(verdict)) {
	tb.Helper()
	file, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	for decoder := json.NewDecoder(file); ; {
		var v verdict
		if err := decoder.Decode(&v); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			tb.Fatal(err)
		}
		visit(v)
	}
}

func TestAgreesWithRecordedCPython(t *testing.T) { checkVerdicts(t, recordedVerdicts) }

func checkVerdicts(t *testing.T, path string) {
	t.Helper()
	var all, compared, lenient int
	eachVerdict(t, path, func(v verdict) {
		all++
		body, err := Parse(v.Source)
		switch {
		case err != nil && v.IPython:
			t.Errorf("%s: false error at %q: %v", v.Name, around(v.Source, int(err.Start)), err)
		case err == nil && !v.IPython:
			lenient++
			t.Logf("%s: only IPython's transformer rejects %q", v.Name, around(v.Source, 0))
		case v.Python:
			compared++
			compareTrees(t, v)
		}
		checkSpans(t, v.Source, body)
	})
	t.Logf("%d sources, %d trees compared, %d accepted that IPython's transformer rejects", all, compared, lenient)
}

// compareTrees leaves out the rules by which valid Python is read as a magic.
func compareTrees(t *testing.T, v verdict) {
	t.Helper()
	body, _ := parseCode(v.Source, 0, scope{verbatim: true})
	if got := dump(v.Source, body); got != v.Tree {
		i := 0
		for i < min(len(got), len(v.Tree)) && got[i] == v.Tree[i] {
			i++
		}
		t.Errorf("%s:\n got %s\nwant %s", v.Name, around(got, i), around(v.Tree, i))
	}
}

func around(text string, i int) string { return text[max(0, i-80):min(len(text), i+80)] }

// BenchmarkParse reads the recorded cells. BenchmarkCorpus is the measure on real ones.
func BenchmarkParse(b *testing.B) { benchmarkVerdicts(b, recordedVerdicts) }

// benchmarkVerdicts starts each round as a new process would, with no shape remembered.
func benchmarkVerdicts(b *testing.B, path string) {
	b.Helper()
	var sources []string
	var size int64
	eachVerdict(b, path, func(v verdict) {
		sources = append(sources, v.Source)
		size += int64(len(v.Source))
	})
	b.SetBytes(size)
	b.ReportAllocs()
	for b.Loop() {
		readings.byShape = nil
		readings.bytes = 0
		for _, source := range sources {
			_, _ = Parse(source)
		}
	}
}
