package judge

import (
	"testing"
	"time"

	"nbcheck/internal/datafile/cell"
)

// FuzzDate checks that no format panics, and that a date which time.Parse takes is not rejected.
func FuzzDate(f *testing.F) {
	f.Add("%d %b %Y", "5 May 2020")
	f.Add("%Y%m%d%%", "2020-02-29 23:59:59")
	f.Fuzz(func(t *testing.T, format, text string) {
		v := cell.Of(text)
		if test, ok := newDateTest(format); ok {
			test.rejects(&v)
		}
		for layout, format := range map[string]string{"2006-01-02 15:04": "%Y-%m-%d %H:%M", "2 Jan 2006": "%d %b %Y", "20060102": "%Y%m%d", "1/2/06": "%m/%d/%y"} {
			if parsed, err := time.Parse(layout, text); err == nil && parsed.Format(layout) == text && !matches(format, v.Text, date{}) {
				t.Errorf("%q does not match %s", text, format)
			}
		}
	})
}
