//go:build integration

package report

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"time"

	"nbcheck/internal/check"
)

// view is what testdata/probe.js sees in one window.
type view struct {
	Folded, LinkShowsFinding        bool
	Foreign                         int // elements that only the user's text could have made
	Paths, Reasons, Cells, Messages []string
	Columns, Steps                  []string
	Spilt                           []string // text that does not fit its box
	ScrollsSideways, SideBySide     bool
	LeakColour                      string
}

type views struct {
	Wide, Narrow view
	Error        string
}

func TestInChromium(t *testing.T) {
	const path = "my work/" + awkward + ",\n:.ipynb"
	file := checkForPage(t, path, awkwardCells...)
	results := []*check.Result{{Path: awkward, Status: check.Failed, Reason: awkward}, file}
	for range maxUnfolded {
		results = append(results, checkForPage(t, "b.ipynb", "f("))
	}
	page, _ := HTML(results)
	got := browse(t, page)

	wide := view{
		Folded: true, LinkShowsFinding: true, SideBySide: true, LeakColour: "rgb(197, 38, 45)",
		Paths:    convert(results, func(result *check.Result) string { return result.Path }),
		Reasons:  []string{awkward},
		Cells:    awkwardCells,
		Messages: convert(file.Findings, func(finding check.Finding) string { return finding.Message }),
		Columns:  []string{awkward, "y", `<i>"</i>`},
		Steps:    []string{"<b>名前&amp;.csv", "StandardScaler", "train_test_split", "a", "Ridge", "b", "Ridge"},
		Spilt:    []string{},
	}
	narrow := wide
	narrow.SideBySide, narrow.LeakColour = false, "rgb(255, 138, 133)"
	if want := (views{Wide: wide, Narrow: narrow}); !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%#v\nwant\n%#v", got, want)
	}
}

// browse has Chromium run the probe on a page, and fails the test if the page asks for any other file.
func browse(t *testing.T, page string) (seen views) {
	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute) // against a hang
	defer stop()
	answers := make(chan []byte, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			fmt.Fprint(w, `<!DOCTYPE html><link rel="icon" href="data:,"><body><script src="probe.js"></script>`)
		case "/probe.js":
			http.ServeFile(w, r, "testdata/probe.js")
		case "/report":
			w.Header().Set("Content-Type", "text/html") // the page must name its own encoding
			fmt.Fprint(w, page)
		case "/result":
			answer, _ := io.ReadAll(r.Body)
			answers <- answer
			stop()
		default:
			t.Errorf("the page asks for %s", r.URL)
		}
	}))
	defer server.Close()

	log, err := chromium(ctx, t.TempDir(), server.URL).CombinedOutput()
	if len(answers) == 0 {
		t.Fatalf("Chromium gave no answer: %v\n%s", err, log)
	}
	if err := json.Unmarshal(<-answers, &seen); err != nil {
		t.Fatal(err)
	}
	return seen
}

// chromium shows a URL until the context ends.
func chromium(ctx context.Context, profile, url string) *exec.Cmd {
	args := strings.Fields(`--headless --window-size=1500,1600 --disable-gpu --disable-quic --no-first-run
		--disable-background-networking --disable-component-update --disable-sync`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	command := exec.CommandContext(ctx, "chromium", append(args, "--user-data-dir="+profile, url)...)
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) } // so that it ends its children
	command.WaitDelay = time.Minute
	return command
}
