package lsp

import (
	"bytes"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"nbcheck/analyses"
	"nbcheck/internal/check"
)

func framed(bodies ...string) string {
	var all strings.Builder
	for _, body := range bodies {
		fmt.Fprintf(&all, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return all.String()
}

// answers returns the id and the error code of each reply to some input, or the method of any other message.
func answers(input string) (string, error) {
	var out bytes.Buffer
	err := Serve(strings.NewReader(input), &out, newChecker)
	var all []string
	for replies := newStream(&out, nil); ; {
		body, end := replies.frame()
		if end != nil {
			return strings.Join(all, " "), err
		}
		reply := gjson.ParseBytes(body)
		all = append(all, reply.Get("id").Raw+reply.Get("error.code").Raw+reply.Get("method").Str)
	}
}

func TestLifeCycleAndBadMessages(t *testing.T) {
	const (
		initialize = `{"id": 1, "method": "initialize", "params": {}}`
		shutdown   = `{"id": 9, "method": "shutdown"}`
		exit       = `{"method": "exit"}`
	)
	between := func(bodies ...string) string { return framed(initialize) + framed(bodies...) + framed(shutdown, exit) }
	for _, test := range []struct{ name, input, want, fault string }{
		{"in order", between(), "1 9", ""},
		{"too early", framed(`{"id": 0, "method": "shutdown"}`, `{"method": "textDocument/didOpen"}`) + between(), "0-32002 1 9", ""},
		{"too late", framed(initialize, initialize, shutdown, shutdown), "1 1-32600 9 9-32600", ""},
		{"no shutdown", framed(initialize, exit), "1", "without a shutdown"},
		{"cut off", framed(initialize) + "Content-Length: 99999999999\r\n\r\n{", "1", "without a shutdown"},
		{"no length", framed(initialize) + "Content-Type: x\r\n\r\n{}", "1", "Content-Length"},
		{"not JSON", between(`{"id": 2, "meth`, ``), "1 null-32700 null-32700 9", ""},
		{"not a message", between(`{}`, `[]`, `7`, `null`, `{"id": [], "method": "a"}`, `[`+shutdown+`]`), "1" + strings.Repeat(" null-32600", 6) + " 9", ""},
		{"unknown", between(`{"id": "a", "method": "x"}`, `{"method": "$/cancelRequest"}`), `1 "a"-32601 9`, ""},
		{"wrong parameters", between(`{"id": 2, "method": "textDocument/hover", "params": []}`, `{"id": 3, "method": "textDocument/hover"}`), "1 2-32602 3-32602 9", ""},
		{"not open", between(`{"id": 2, "method": "textDocument/hover", "params": {}}`, `{"method": "textDocument/didChange", "params": {}}`), "1 2 window/logMessage 9", ""},
	} {
		got, err := answers(test.input)
		if got != test.want || (err == nil) != (test.fault == "") || err != nil && !strings.Contains(err.Error(), test.fault) {
			t.Errorf("%s: got %s and %v, want %s and %q", test.name, got, err, test.want, test.fault)
		}
	}
}

func TestAWrongChangeIsLoggedAndLeftOut(t *testing.T) {
	c := start(t)
	c.openCells("nothing")
	c.changeCells(object{"structure": object{"array": object{"start": 1, "deleteCount": 5}}})
	c.expect(cellURI(1), "undefined-name")
	if len(c.logged) != 1 || !strings.Contains(c.logged[0], "not among") {
		t.Errorf("logged %q", c.logged)
	}
}

// withAnalysis makes checkers that first run a function.
func withAnalysis(run func(*analyses.Pass)) func() (*check.Checker, error) {
	return func() (*check.Checker, error) {
		checker, err := newChecker()
		checker.Analyses = append([]*analyses.Analysis{{Run: run}}, checker.Analyses...)
		return checker, err
	}
}

func TestAPanicCostsOneCheck(t *testing.T) {
	c := startWith(t, withAnalysis(func(pass *analyses.Pass) {
		if pass.Graph.Sources[1] == "boom" {
			panic("boom")
		}
	}))
	uri := c.open("a.py", "python", "boom")
	if d := c.expect(uri, "")[0]; !strings.Contains(d.Message, "a bug in nbcheck: boom") {
		t.Errorf("got %+v", d)
	}
	c.change(uri, object{"text": "nothing"})
	c.expect(uri, "undefined-name")
}

func TestEditsDuringACheckAreCheckedAsOne(t *testing.T) {
	var checks atomic.Int32
	begun, release := make(chan struct{}), make(chan struct{})
	c := startWith(t, withAnalysis(func(pass *analyses.Pass) {
		if len(pass.Graph.Sources) > 0 && checks.Add(1) == 1 {
			close(begun)
			<-release
		}
	}))
	uri := c.open("a.py", "python", "nothing")
	<-begun
	for i := range 20 {
		c.change(uri, object{"text": fmt.Sprint(i)})
	}
	c.call("textDocument/hover", at(uri, position{}), nil) // answered though the check hangs
	close(release)
	c.expect(uri)
	if got := c.history(uri); len(got) != 1 || *got[0].Version != 20 || checks.Load() != 2 {
		t.Errorf("%d checks gave %+v", checks.Load(), got)
	}
}
