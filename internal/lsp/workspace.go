package lsp

import (
	"fmt"
	"slices"
	"sync"

	"nbcheck/internal/check"
)

// workspace holds what the client has open. The lock must be held for each method that takes a message's parameters.
type workspace struct {
	newChecker func() (*check.Checker, error)
	changed    chan struct{} // some file is pending
	saved      chan struct{} // files on disk are likely to have changed

	lock    sync.Mutex
	files   map[string]*file // by their own URI
	owners  map[string]*file // by that of each of their documents
	pending []*file          // whose diagnostics may be out of date
}

// file is a notebook with a document for each cell, or else a single document.
type file struct {
	uri, path  string
	live       *check.Live
	saved      *savedNotebook
	isNotebook bool

	cells     []notebookCell // a single document has one
	documents map[string]textDocument
	lastEdit  point
	settled   map[string]bool // the fingerprints that were shown when no cell was half typed
	now       *snapshot       // nil until it is needed
}

func newWorkspace(newChecker func() (*check.Checker, error)) *workspace {
	return &workspace{
		newChecker: newChecker, changed: make(chan struct{}, 1), saved: make(chan struct{}, 1),
		files: map[string]*file{}, owners: map[string]*file{},
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// touch makes a file's snapshot a thing of the past.
func (w *workspace) touch(f *file) {
	if f.now = nil; !slices.Contains(w.pending, f) {
		w.pending = append(w.pending, f)
	}
	signal(w.changed)
}

// refresh is touch for a change outside the editor.
func (w *workspace) refresh(f *file) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.touch(f)
}

// snapshotWith returns the file that a document is part of, or nil.
func (w *workspace) snapshotWith(uri string) *snapshot {
	w.lock.Lock()
	defer w.lock.Unlock()
	if f := w.owners[uri]; f != nil {
		return f.snapshot()
	}
	return nil
}

func (w *workspace) open(uri string, cells []notebookCell, documents ...textDocument) *file {
	_ = w.close(uri) // it is seldom open
	f := &file{uri: uri, path: pathOf(uri), cells: cells, documents: map[string]textDocument{}}
	f.live, f.saved = check.NewLive(f.path, w.newChecker, func() { w.refresh(f) }), &savedNotebook{path: f.path}
	w.files[uri] = f
	w.add(f, documents)
	w.touch(f)
	return f
}

func (w *workspace) add(f *file, documents []textDocument) {
	for _, document := range documents {
		f.documents[document.URI], w.owners[document.URI] = document, f
	}
}

func (w *workspace) remove(f *file, uri string) {
	if delete(f.documents, uri); w.owners[uri] == f {
		delete(w.owners, uri)
	}
}

func (w *workspace) close(uri string) error {
	f := w.files[uri]
	if f == nil {
		return notOpen(uri)
	}
	for document := range f.documents {
		w.remove(f, document)
	}
	delete(w.files, uri)
	w.touch(f)
	return nil
}

func notOpen(uri string) error { return fmt.Errorf("%q is not open", uri) }

func (w *workspace) openText(params documentParams) error {
	uri := params.TextDocument.URI
	w.open(uri, []notebookCell{{Document: uri}}, params.TextDocument)
	return nil
}

func (w *workspace) openNotebook(params notebookParams) error {
	w.open(params.NotebookDocument.URI, params.NotebookDocument.Cells, params.CellTextDocuments...).isNotebook = true
	return nil
}

func (w *workspace) changeText(params documentParams) error {
	return w.edit(params.TextDocument, params.ContentChanges)
}

func (w *workspace) edit(next textDocument, changes []contentChange) error {
	f := w.owners[next.URI]
	if f == nil {
		return notOpen(next.URI)
	}
	old := f.documents[next.URI]
	next.LanguageID, next.Text = old.LanguageID, edited(old.Text, changes)
	if next.Text != old.Text {
		f.lastEdit = point{next.URI, positionAt(old.Text, commonPrefix(old.Text, next.Text))}
	}
	f.documents[next.URI] = next
	w.touch(f)
	return nil
}

func (w *workspace) changeNotebook(params notebookParams) error {
	f, change := w.files[params.NotebookDocument.URI], params.Change.Cells
	if f == nil {
		return notOpen(params.NotebookDocument.URI)
	}
	array := change.Structure.Array
	if array.Start < 0 || array.DeleteCount < 0 || array.DeleteCount > len(f.cells)-array.Start {
		return fmt.Errorf("%d cells from %d on are not among the notebook's %d", array.DeleteCount, array.Start, len(f.cells))
	}
	w.touch(f)
	f.cells = slices.Replace(f.cells, array.Start, array.Start+array.DeleteCount, array.Cells...)
	for _, closed := range change.Structure.DidClose { // first, since a cell in a new language is closed and opened
		w.remove(f, closed.URI)
	}
	w.add(f, change.Structure.DidOpen)
	for _, cell := range change.Data {
		if at := slices.IndexFunc(f.cells, func(old notebookCell) bool { return old.Document == cell.Document }); at >= 0 {
			f.cells[at] = cell
		}
	}
	for _, content := range change.TextContent {
		if err := w.edit(content.Document, content.Changes); err != nil {
			return err
		}
	}
	return nil
}
