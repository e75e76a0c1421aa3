package lsp

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/sourcegraph/jsonrpc2"
)

// pollInterval is how often the files around the open ones are looked at. Few clients can watch them for a server.
const pollInterval = time.Second

// publisher checks one file at a time, and only as it is now: edits that come during a check are checked as one.
type publisher struct {
	*workspace
	conn *jsonrpc2.Conn
	sent map[string]sent // by document
}

// sent is what the client was last told of a document.
type sent struct {
	of          *file
	version     int
	diagnostics []diagnostic
}

func (p *publisher) run(ctx context.Context) {
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
			p.lookAtDisk()
		case <-p.saved:
			p.lookAtDisk()
		case <-p.changed:
			for _, message := range p.next() {
				_ = p.conn.Notify(ctx, "textDocument/publishDiagnostics", message) // it fails only once the client is gone
			}
		}
	}
}

func (p *publisher) lookAtDisk() {
	p.lock.Lock()
	files := slices.Collect(maps.Values(p.files))
	p.lock.Unlock()
	for _, f := range files {
		if f.live.Outdated() || f.saved.outdated() {
			p.refresh(f)
		}
	}
}

// next checks the file that has waited longest, and returns what the client must be told.
func (p *publisher) next() []publication {
	f, now := p.take()
	if now == nil {
		return p.withdraw(f, nil)
	}
	found := now.inspection()
	if !p.settle(now, found) {
		return nil
	}
	messages := p.withdraw(f, now.documents)
	for _, cell := range now.cells {
		document, open := now.documents[cell.Document]
		// An editor moves its marks with each edit, so a new version is answered even if the diagnostics are the same.
		next := sent{f, document.Version, found.diagnostics[cell.Document]}
		if last := p.sent[cell.Document]; open && (last.of != f || last.version != next.version || !reflect.DeepEqual(last.diagnostics, next.diagnostics)) {
			p.sent[cell.Document] = next
			messages = append(messages, publication{cell.Document, &next.version, append([]diagnostic{}, next.diagnostics...)})
		}
	}
	return messages
}

// take returns a pending file if there is one, and its snapshot unless it is closed.
func (p *publisher) take() (*file, *snapshot) {
	p.lock.Lock()
	defer p.lock.Unlock()
	if len(p.pending) == 0 {
		return nil, nil
	}
	f := p.pending[0]
	if p.pending = slices.Delete(p.pending, 0, 1); len(p.pending) > 0 {
		signal(p.changed)
	}
	if p.files[f.uri] != f {
		return f, nil
	}
	return f, f.snapshot()
}

// settle reports whether a snapshot is still the present one, and if so notes what is shown for it.
func (p *publisher) settle(now *snapshot, found inspection) bool {
	p.lock.Lock()
	defer p.lock.Unlock()
	if now.of.now != now {
		return false
	}
	if !found.halfTyped {
		now.of.settled = map[string]bool{}
		for _, finding := range found.findings {
			now.of.settled[finding.Fingerprint] = true
		}
	}
	return true
}

// withdraw clears the documents that a file no longer has.
func (p *publisher) withdraw(f *file, kept map[string]textDocument) (messages []publication) {
	for uri, last := range p.sent {
		if _, open := kept[uri]; last.of == f && !open {
			if delete(p.sent, uri); last.diagnostics != nil {
				messages = append(messages, publication{URI: uri, Diagnostics: []diagnostic{}})
			}
		}
	}
	return messages
}
