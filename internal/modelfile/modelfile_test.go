package modelfile

import (
	"bytes"
	"compress/gzip"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var sameRows = []string{
	"a,b,kind\n1.5,0,x\n-2,1,y\n",
	"\ufeffa;b;KIND\r\n1,5;0;x\r\n-2;1;y\r\n",
	"My flowers\t\t\n\na\tb\tkind\t\n1.5\t0\tx\t\n\t\t\n-2\t1\ty\t\n\n",
	",kind, a, b\r0,\"x;y\", 15e-1, False\r1,\"y;z\", -2, TRUE",
	"0|1|kind\n1.5|0|x\n-2|1|\n",
	"\xff\xfea\x00,\x00b\x00,\x00k\x00i\x00n\x00d\x00\n\x001\x00.\x005\x00,\x000\x00\n\x00-\x002\x00,\x001\x00",
}

func TestRowsAsPeopleSaveThem(t *testing.T) {
	for _, text := range sameRows {
		table, err := parseRows(decoded([]byte(text)), 2, []string{"kind"})
		if err != nil || !slices.EqualFunc(table.Rows, [][]float64{{1.5, 0}, {-2, 1}}, slices.Equal) {
			t.Errorf("%q gives %v, %v", text, table, err)
		}
	}
}

func TestFaultyRowsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"a,b,c\n1,2,3":        "line 1: the header has 3 columns",
		"1.5,2\n3,4":          "line 1: it must be a header",
		"a,b\n":               "no rows",
		"a b\n1 2":            "between commas, semicolons or tabs",
		"a,b\n1,2\n3,":        `line 3: column "b" has no value`,
		"a,b\n1,NaN":          `line 2: column "b" has "NaN"`,
		"a,b\n1,2,3":          "line 2: it has 3 fields",
		"a,b\n\"1,234\",2":    `has "1,234"`,
		"a;b\n1.234;2\n1;2,5": "both points and commas",
	} {
		if _, err := parseRows([]byte(text), 2, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, and not %q", text, err, want)
		}
	}
}

func FuzzRows(f *testing.F) {
	for _, text := range sameRows {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		table, err := parseRows(decoded(data), 2, []string{"kind"})
		if err == nil && slices.ContainsFunc(table.Rows, func(row []float64) bool { return len(row) != 2 || math.IsNaN(0*row[0]+0*row[1]) }) {
			t.Errorf("the rows are %v", table.Rows)
		}
	})
}

func TestGzipIsBoundedAndChecked(t *testing.T) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if _, err := writer.Write(make([]byte, 2<<20)); err != nil || writer.Close() != nil {
		t.Fatal("cannot pack")
	}
	path := filepath.Join(t.TempDir(), "file")
	for want, data := range map[string][]byte{"unpacks to more than the limit": packed.Bytes(), "cut off or damaged": packed.Bytes()[:100]} {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := read(path, 1<<20, func([]byte) (int, error) { return 0, nil })
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("it gives %v, and not %q", err, want)
		}
	}
}
