package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"nbcheck/internal/check"
	"nbcheck/internal/config"
	"nbcheck/internal/rules"
)

type object = map[string]any

// giveUp only keeps a broken server from hanging the tests.
const giveUp = time.Minute

func newChecker() (*check.Checker, error) {
	configs, err := config.NewFinder("", config.Options{})
	return &check.Checker{Analyses: rules.Analyses, Configs: configs}, err
}

// client is an editor, with a project of its own.
type client struct {
	testing.TB
	conn    *jsonrpc2.Conn
	folder  string
	version int
	news    chan struct{}

	lock      sync.Mutex
	published map[string][]publication
	logged    []string
}

func start(t testing.TB) *client { return startWith(t, newChecker) }

func startWith(t testing.TB, newChecker func() (*check.Checker, error)) *client {
	c := &client{TB: t, folder: t.TempDir(), news: make(chan struct{}, 1), published: map[string][]publication{}}
	c.write(".git", "")
	c.write("people.csv", "age,full name,city,churn\n31,Ann,Oslo,0\n45,Bo,Rome,1\n")
	serverIn, out := io.Pipe()
	in, serverOut := io.Pipe()
	ended := make(chan error)
	go func() { ended <- Serve(serverIn, serverOut, newChecker) }()
	c.conn = jsonrpc2.NewConn(context.Background(), newStream(in, out), c)
	c.call("initialize", json.RawMessage(`{"capabilities": {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}}`), nil)
	t.Cleanup(func() {
		c.call("shutdown", nil, nil)
		c.notify("exit", nil)
		if err := <-ended; err != nil {
			t.Error(err)
		}
		serverOut.Close()
	})
	return c
}

func (c *client) Handle(_ context.Context, _ *jsonrpc2.Conn, message *jsonrpc2.Request) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if p, _ := decode[publication](message); p.URI != "" {
		c.published[p.URI] = append(c.published[p.URI], p)
	} else {
		c.logged = append(c.logged, string(*message.Params))
	}
	signal(c.news)
}

func (c *client) must(err error) {
	if c.Helper(); err != nil {
		c.Fatal(err)
	}
}

func (c *client) call(method string, params, result any) {
	c.Helper()
	c.must(c.conn.Call(context.Background(), method, params, result))
}

func (c *client) notify(method string, params any) {
	c.Helper()
	c.must(c.conn.Notify(context.Background(), method, params))
}

func (c *client) write(name, text string) {
	path := filepath.Join(c.folder, name)
	c.must(os.MkdirAll(filepath.Dir(path), 0o700))
	c.must(os.WriteFile(path, []byte(text), 0o600))
}

func (c *client) uri(name string) string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(c.folder, name)), "/")
	return (&url.URL{Scheme: "file", Path: path}).String()
}

func (c *client) open(name, language, text string) (uri string) {
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri(name), "languageId": language, "version": 0, "text": text}})
	return c.uri(name)
}

func (c *client) next(uri string) object {
	c.version++
	return object{"uri": uri, "version": c.version}
}

func (c *client) change(uri string, changes ...object) {
	c.notify("textDocument/didChange", object{"textDocument": c.next(uri), "contentChanges": changes})
}

func cellURI(id int) string { return fmt.Sprint("cell:", id) }

func codeCell(id int) object { return object{"kind": 2, "document": cellURI(id)} }

func cellText(id int, language, text string) object {
	return object{"uri": cellURI(id), "languageId": language, "version": 0, "text": text}
}

// openCells opens a.ipynb. Its cells have the ids from 1 up.
func (c *client) openCells(sources ...string) {
	var cells, texts []object
	for i, source := range sources {
		cells, texts = append(cells, codeCell(i+1)), append(texts, cellText(i+1, "python", source))
	}
	c.notify("notebookDocument/didOpen", object{"notebookDocument": object{"uri": c.uri("a.ipynb"), "cells": cells}, "cellTextDocuments": texts})
}

func (c *client) changeCells(change object) {
	c.notify("notebookDocument/didChange", object{"notebookDocument": object{"uri": c.uri("a.ipynb")}, "change": object{"cells": change}})
}

func (c *client) retype(id int, text string) {
	c.changeCells(object{"textContent": []object{{"document": c.next(cellURI(id)), "changes": []object{{"text": text}}}}})
}

// await returns the latest publication for a document, once that passes a test.
func (c *client) await(uri string, passes func(publication) bool) publication {
	c.Helper()
	for deadline := time.After(giveUp); ; {
		all := c.history(uri)
		if len(all) > 0 && passes(all[len(all)-1]) {
			return all[len(all)-1]
		}
		select {
		case <-c.news:
		case <-deadline:
			c.Fatalf("%s got only %+v", uri, all)
		}
	}
}

func (c *client) history(uri string) []publication {
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.published[uri]
}

// shown returns a document's diagnostics after all changes so far. Files are checked in turn, so it waits for a new one.
func (c *client) shown(uri string) []diagnostic {
	c.Helper()
	c.version++
	last := c.open(fmt.Sprint("last", c.version, ".py"), "python", "")
	c.await(last, func(publication) bool { return true })
	c.notify("textDocument/didClose", object{"textDocument": object{"uri": last}})
	if all := c.history(uri); len(all) > 0 {
		return all[len(all)-1].Diagnostics
	}
	return nil
}

func codes(diagnostics []diagnostic) (names []string) {
	for _, d := range diagnostics {
		names = append(names, d.Code)
	}
	return names
}

func (c *client) expect(uri string, want ...string) []diagnostic {
	c.Helper()
	got := c.shown(uri)
	if !slices.Equal(codes(got), want) {
		c.Fatalf("%s has %+v, want %v", uri, got, want)
	}
	return got
}

// expectSoon is for a change that the server has to find by itself.
func (c *client) expectSoon(uri string, want ...string) {
	c.Helper()
	c.await(uri, func(p publication) bool { return slices.Equal(codes(p.Diagnostics), want) })
}

func at(uri string, where position) object {
	return object{"textDocument": object{"uri": uri}, "position": where}
}

// cursorIn takes the mark ‸ out of a text, and returns where it was.
func cursorIn(marked string) (string, position) {
	return strings.Replace(marked, "‸", "", 1), positionAt(marked, strings.Index(marked, "‸"))
}

func (e textEdit) applied(text string) string {
	return edited(text, []contentChange{{&e.Range, e.NewText}})
}

const load = "import pandas as pd\ndf = pd.read_csv('people.csv')\n"
