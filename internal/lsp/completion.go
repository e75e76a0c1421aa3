package lsp

import (
	"fmt"
	"strings"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/schema"
	"nbcheck/internal/lsp/assist"
)

// question is a cursor in a program.
type question struct {
	assist.Cursor
	view    *view
	program dataflow.Program
}

// questionAt returns nil outside code, and where the file cannot be checked: its diagnostics say why.
func questionAt(now *snapshot, params documentParams, typed bool) *question {
	v, err := now.view()
	if err != nil {
		return nil
	}
	cursor, inCode := v.cursor(params.TextDocument.URI, params.Position)
	if !inCode {
		return nil
	}
	program, err := now.of.live.Program(v.Notebook, typed)
	if err != nil {
		return nil
	}
	return &question{cursor, v, program}
}

// complete reads only the headers of data files, so that it never waits for one.
func complete(now *snapshot, params documentParams) any {
	items := []completionItem{}
	q := questionAt(now, params, false)
	if q == nil {
		return items
	}
	found := assist.Complete(q.program, q.Cursor)
	replaced := q.view.span(q.Cell.Number, found.Start, found.End)
	for i, choice := range found.Choices {
		insert := choice.Code
		// In a string, JupyterLab neither filters nor replaces: it adds the text at the cursor.
		if found.InString && strings.Contains(params.TextDocument.URI, shadowFolder) {
			var fits bool
			if insert, fits = strings.CutPrefix(insert, q.Cell.Source[found.Start:q.Offset]); !fits {
				continue
			}
		}
		detail := "column"
		if choice.Type != schema.Unknown {
			detail += ", " + choice.Type.String()
		}
		items = append(items, completionItem{
			Label: choice.Name, Kind: fieldItem, Detail: detail, SortText: fmt.Sprintf("%06d", i),
			FilterText: choice.Code, InsertText: insert, TextEdit: textEdit{replaced, choice.Code},
		})
	}
	return items
}
