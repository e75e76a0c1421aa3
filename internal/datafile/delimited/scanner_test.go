package delimited

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"testing"
)

var comma = Dialect{Separator: ',', Quote: '"'}

// show writes each record as its line and its fields, and then the error.
func show(s *Scanner) string {
	var b strings.Builder
	for s.Scan() {
		fmt.Fprintf(&b, "%d%q ", s.Line, s.Fields)
	}
	return fmt.Sprint(b.String(), s.Err)
}

func TestScan(t *testing.T) {
	first := func(record int) bool { return record == 0 }
	for _, c := range []struct {
		dialect    Dialect
		text, want string
	}{
		{comma, "a,\r\n \n\"b\r\n\"\"\",c\rd", `1["a" ""] 3["b\r\n\"" "c"] 5["d"] <nil>`},
		{comma, `a"b,"c"d"e, "f"`, `1["a\"b" "cd\"e" " \"f\""] <nil>`},
		{comma, "a\n\"b\n", `1["a"] ` + ErrOpenQuote.Error()},
		{comma, "a\r b\r", ErrAmbiguous.Error()},
		{Dialect{Separator: ',', Quote: '"', Strict: true}, `a"b`, ErrAmbiguous.Error()},
		{Dialect{Separator: ',', Quote: '"', SkipInitialSpace: true}, `a, "b,c"`, `1["a" "b,c"] <nil>`},
		{Dialect{Separator: ',', Quote: '"', Comment: '#'}, "#x\n\"#\",a#b", `2["#" "a"] <nil>`},
		{Dialect{Separator: ',', Quote: '"', Escape: '\\'}, "a\\,b,\"\\\"\",\\\n\nc", `1["a,b" "\"" "\n"] 3["c"] <nil>`},
		{Dialect{Separator: ',', Quote: '"', Skip: first}, "a,\"\n\"\nb", `3["b"] <nil>`},
		{Dialect{Separator: ',', KeepBlankLines: true}, "\n\"a", `1[""] 2["\"a"] <nil>`},
		{Dialect{Whitespace: true}, " a \tb \n", `1["a" "b"] <nil>`},
		{Dialect{Pattern: regexp.MustCompile(`::`)}, " a::b \n", `1["a" "b"] <nil>`},
	} {
		if got := show(NewScanner(strings.NewReader(c.text), c.dialect)); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestOpenQuoteInLongFile(t *testing.T) {
	s := NewScanner(strings.NewReader("\""+strings.Repeat("a\n", MaxRecord)), comma)
	if s.Scan() || s.Err != ErrOpenQuote {
		t.Error(s.Err)
	}
}

// FuzzScan checks that neither the fast path nor the end of a block changes the outcome.
func FuzzScan(f *testing.F) {
	f.Add("aaaa,bbbb,,\"c\"\"\r\n\"x,#\\\n 1 2\r3\n", uint8(0), uint8(5))
	f.Fuzz(func(t *testing.T, text string, flags, cut uint8) {
		if strings.HasPrefix(text, "\ufeff") {
			t.Skip()
		}
		has := func(bit int) bool { return flags>>bit&1 != 0 }
		d := Dialect{Separator: ',', Quote: '"', SingleQuotes: has(0), SkipInitialSpace: has(1), KeepBlankLines: has(2), Strict: has(3)}
		if has(4) {
			d.Comment, d.Escape = '#', '\\'
		}
		if has(5) {
			d.Separator, d.Whitespace = 0, true
		}
		if has(6) {
			d.Skip = func(record int) bool { return record == 1 }
		}
		slow := NewScanner(strings.NewReader("x\n"+text), d)
		slow.plain = false
		fast := NewScanner(strings.NewReader(strings.Repeat("x", BlockSize-1-int(cut))+"\n"+text), d)
		slow.Scan()
		fast.Scan()
		if got, want := show(fast), show(slow); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

// FuzzWritten checks that fields come back as encoding/csv wrote them.
func FuzzWritten(f *testing.F) {
	f.Add("a\"", " b,\r\n")
	f.Fuzz(func(t *testing.T, a, b string) {
		var text strings.Builder
		if err := csv.NewWriter(&text).WriteAll([][]string{{"x", a, b}}); err != nil || strings.Contains(a+b, "\x00") {
			t.Skip()
		}
		s := NewScanner(strings.NewReader(text.String()), comma)
		if !s.Scan() || fmt.Sprintf("%q", s.Fields) != fmt.Sprintf("%q", []string{"x", a, b}) {
			t.Errorf("%q: got %q, %v", text.String(), s.Fields, s.Err)
		}
	})
}
