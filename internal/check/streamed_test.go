package check

import (
	"testing"

	"nbcheck/analyses/schema"
)

// slowFile breaks every expectation, and gets through a pass only when it is let.
type slowFile struct {
	schema.Files
	passes chan []schema.Expectation
}

func (f slowFile) Check(_ *schema.Source, expectations []schema.Expectation) (report schema.Report) {
	f.passes <- expectations
	for range expectations {
		report.Violations = append(report.Violations, &schema.Violation{Count: 1})
	}
	return report
}

func TestASlowFileIsStreamedOnceForEachExpectation(t *testing.T) {
	file, known, caughtUp := slowFile{passes: make(chan []schema.Expectation)}, new(streamed), make(chan struct{})
	check := func(columns ...string) (violated int, behind bool) {
		files := hurriedFiles{known: known, stream: func() schema.Files { return file }, caughtUp: func() { caughtUp <- struct{}{} }}
		var expectations []schema.Expectation
		for _, column := range columns {
			expectations = append(expectations, schema.Expectation{Condition: schema.Condition{Column: column}})
		}
		for _, violation := range files.Check(&schema.Source{Path: "big.csv"}, expectations).Violations {
			if violation != nil {
				violated++
			}
		}
		return violated, files.behind
	}
	for count, columns := range [][]string{{"a"}, {"a", "b"}} {
		for range 2 { // the second check comes during the pass
			if violated, behind := check(columns...); violated != count || !behind {
				t.Fatalf("before the pass for %v: %d violated, behind is %t", columns, violated, behind)
			}
		}
		if pass := <-file.passes; len(pass) != 1 || pass[0].Column != columns[count] {
			t.Fatalf("the pass for %v is about %v", columns, pass)
		}
		<-caughtUp
		if violated, behind := check(columns...); violated != count+1 || behind {
			t.Fatalf("after the pass for %v: %d violated, behind is %t", columns, violated, behind)
		}
	}
}
