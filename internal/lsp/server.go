// Package lsp is the language server.
//
// Messages change the open files in the order in which they come. Each change gives its file a new snapshot, which is
// all that an analysis or a request sees, so neither holds up the next message.
//
// Not modelled: unsaved changes to an imported module, and positions in another encoding than UTF-16.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"nbcheck/internal/build"
	"nbcheck/internal/check"
)

type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

const codeNotInitialized = -32002

type server struct {
	*workspace
	phase    phase
	markdown bool // the client shows it in a hover
	requests sync.WaitGroup
}

// Serve talks to one client until that says exit or its input ends. It returns nil only if a shutdown came first.
func Serve(in io.Reader, out io.Writer, newChecker func() (*check.Checker, error)) error {
	s, messages := &server{workspace: newWorkspace(newChecker)}, newStream(in, out)
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	conn := jsonrpc2.NewConn(ctx, messages, s)
	go (&publisher{workspace: s.workspace, conn: conn, sent: map[string]sent{}}).run(ctx)
	<-conn.DisconnectNotify()
	switch {
	case s.phase == shutDown:
		return nil
	case messages.broken != nil:
		return fmt.Errorf("cannot read the client's messages: %w", messages.broken)
	}
	return errors.New("the client left without a shutdown")
}

// Handle is called for one message at a time.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, message *jsonrpc2.Request) {
	switch {
	case message.Method == "exit":
		conn.Close()
	case message.Notif && s.phase == running:
		if err := s.notice(message); err != nil {
			const isError = 1
			_ = conn.Notify(ctx, "window/logMessage", map[string]any{"type": isError, "message": message.Method + ": " + err.Error()})
		}
	case !message.Notif:
		s.request(message, func(result any, err error) { reply(ctx, conn, message.ID, result, err) })
	}
}

// reply ignores a failure to write, since the end of the input follows.
func reply(ctx context.Context, conn *jsonrpc2.Conn, id jsonrpc2.ID, result any, err error) {
	if err == nil {
		_ = conn.Reply(ctx, id, result)
	} else if fault, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		_ = conn.ReplyWithError(ctx, id, fault)
	} else {
		_ = conn.ReplyWithError(ctx, id, &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: err.Error()})
	}
}

func (s *server) request(message *jsonrpc2.Request, answer func(any, error)) {
	refuse := func(code int64, reason string) { answer(nil, &jsonrpc2.Error{Code: code, Message: reason}) }
	switch method := message.Method; {
	case s.phase == starting && method == "initialize":
		answer(s.initialize(message))
	case s.phase == starting:
		refuse(codeNotInitialized, "initialize must come first")
	case s.phase == shutDown || method == "initialize":
		refuse(jsonrpc2.CodeInvalidRequest, method+" comes too late")
	case method == "shutdown":
		s.phase = shutDown
		s.requests.Wait()
		answer(nil, nil)
	case method == "textDocument/codeAction":
		s.ask(message, answer, codeActions)
	case method == "textDocument/completion":
		s.ask(message, answer, complete)
	case method == "textDocument/hover":
		s.ask(message, answer, func(now *snapshot, params documentParams) any { return hoverAt(now, params, s.markdown) })
	default:
		refuse(jsonrpc2.CodeMethodNotFound, "nbcheck does not serve "+method)
	}
}

func (s *server) initialize(message *jsonrpc2.Request) (any, error) {
	params, err := decode[initializeParams](message)
	if err != nil {
		return nil, err
	}
	s.phase, s.markdown = running, slices.Contains(params.Capabilities.TextDocument.Hover.ContentFormat, "markdown")
	return map[string]any{
		"capabilities": json.RawMessage(capabilities),
		"serverInfo":   map[string]string{"name": "nbcheck", "version": build.Version()},
	}, nil
}

// ask answers a question about a document in the background, from its file as that is now.
func (s *server) ask(message *jsonrpc2.Request, answer func(any, error), question func(*snapshot, documentParams) any) {
	params, err := decode[documentParams](message)
	now := s.snapshotWith(params.TextDocument.URI)
	if err != nil || now == nil {
		answer(nil, err)
		return
	}
	s.requests.Go(func() {
		answer(func() (result any, err error) {
			defer recoverAs(&err)
			return question(now, params), nil
		}())
	})
}

func (s *server) notice(message *jsonrpc2.Request) (err error) {
	defer recoverAs(&err)
	switch message.Method {
	case "textDocument/didOpen":
		return apply(s.workspace, message, s.openText)
	case "textDocument/didChange":
		return apply(s.workspace, message, s.changeText)
	case "textDocument/didClose":
		return apply(s.workspace, message, func(p documentParams) error { return s.close(p.TextDocument.URI) })
	case "notebookDocument/didOpen":
		return apply(s.workspace, message, s.openNotebook)
	case "notebookDocument/didChange":
		return apply(s.workspace, message, s.changeNotebook)
	case "notebookDocument/didClose":
		return apply(s.workspace, message, func(p notebookParams) error { return s.close(p.NotebookDocument.URI) })
	case "textDocument/didSave", "notebookDocument/didSave", "workspace/didChangeWatchedFiles":
		signal(s.saved)
	}
	return nil
}

// apply makes a change under the workspace's lock.
func apply[Params any](w *workspace, message *jsonrpc2.Request, change func(Params) error) error {
	params, err := decode[Params](message)
	if err != nil {
		return err
	}
	w.lock.Lock()
	defer w.lock.Unlock()
	return change(params)
}

func decode[Params any](message *jsonrpc2.Request) (params Params, err error) {
	if message.Params == nil {
		err = errors.New("it has no parameters")
	} else {
		err = json.Unmarshal(*message.Params, &params)
	}
	if err != nil {
		return params, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
	}
	return params, nil
}

// recoverAs is deferred, and turns a panic into an error.
func recoverAs(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a bug in nbcheck: %v", cause)
	}
}
