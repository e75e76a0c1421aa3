package cell

import (
	"slices"
	"strconv"
	"testing"
)

func TestPythonNumbers(t *testing.T) {
	for text, want := range map[string][2]bool{
		" -1\n": {true, true}, "1_000": {true, true}, "١٢": {true, true}, "\u00a01": {true, true},
		"1.": {true}, ".5e-3": {true}, "-NaN": {true}, "Infinity": {true}, "nan  ": {true}, "100e-2": {true},
		"": {}, ".": {}, "1e": {}, "_1": {}, "1__0": {}, "0x1": {}, "1,5": {}, "2020-01-01": {},
	} {
		if got := [2]bool{IsFloat([]byte(text)), IsInteger([]byte(text))}; got != want {
			t.Errorf("%q: float and int take it: %v, want %v", text, got, want)
		}
	}
}

// FuzzNumber compares the fast path with the general one, and both with strconv.
func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"-12.5", "12345678.123456789", "1e5", "7.", "0.1234567890123456789012"} {
		f.Add(seed, "99999999")
	}
	f.Fuzz(func(t *testing.T, text, behind string) {
		if text == "" {
			t.Skip()
		}
		fast, slow := Value{Text: []byte(text + behind)[:len(text)]}, Value{Text: slices.Clip([]byte(text))}
		isNumber := Plain.ReadNumber(&slow)
		if Plain.readShort(&fast) && (!isNumber || fast.Whole != slow.Whole || fast.Rough != slow.Rough || fast.Number != slow.Number && !slow.Near(fast.Number)) {
			t.Errorf("fast %+v, slow %+v", fast, slow)
		}
		if want, err := strconv.ParseFloat(text, 64); err == nil && isNumber && !slow.Rough && slow.Number != want {
			t.Errorf("got %v, want %v", slow.Number, want)
		}
	})
}
