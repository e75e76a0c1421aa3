package lsp

import "encoding/json"

// The parts of LSP 3.17 that the server uses. encoding/json matches a field's name in any case, so only what is sent has tags.

// position counts from 0, and in UTF-16 code units.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string `json:"uri"`
	Range span   `json:"range"`
}

type initializeParams struct {
	Capabilities struct {
		TextDocument struct {
			Hover struct{ ContentFormat []string }
		}
	}
}

// textDocument stands for all forms in which a message names or brings one.
type textDocument struct {
	URI, LanguageID, Text string
	Version               int
}

type contentChange struct {
	Range *span // nil for the whole text
	Text  string
}

type documentParams struct {
	TextDocument   textDocument
	ContentChanges []contentChange
	Position       position
	Range          span
	Context        struct{ Only []string }
}

const markupCell = 1

type notebookCell struct {
	Kind             int
	Document         string
	Metadata         json.RawMessage
	ExecutionSummary struct{ ExecutionOrder int }
}

type notebookParams struct {
	NotebookDocument struct {
		URI   string
		Cells []notebookCell
	}
	CellTextDocuments []textDocument
	Change            struct{ Cells cellChanges }
}

type cellChanges struct {
	Structure struct {
		Array struct {
			Start, DeleteCount int
			Cells              []notebookCell
		}
		DidOpen, DidClose []textDocument
	}
	Data        []notebookCell
	TextContent []struct {
		Document textDocument
		Changes  []contentChange
	}
}

type publication struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type diagnostic struct {
	Range    span      `json:"range"`
	Severity int       `json:"severity"`
	Code     string    `json:"code,omitempty"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []related `json:"relatedInformation,omitempty"`
}

type related struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

type codeAction struct {
	Title       string       `json:"title"`
	Kind        string       `json:"kind"`
	Diagnostics []diagnostic `json:"diagnostics"`
	IsPreferred bool         `json:"isPreferred"`
	Edit        struct {
		Changes map[string][]textEdit `json:"changes"`
	} `json:"edit"`
}

type hover struct {
	Contents struct {
		Kind  string `json:"kind"`
		Value string `json:"value"`
	} `json:"contents"`
	Range span `json:"range"`
}

const fieldItem = 5

type completionItem struct {
	Label      string   `json:"label"`
	Kind       int      `json:"kind"`
	Detail     string   `json:"detail"`
	SortText   string   `json:"sortText"`
	FilterText string   `json:"filterText"`
	InsertText string   `json:"insertText"` // for clients that ignore the edit
	TextEdit   textEdit `json:"textEdit"`
}

// capabilities asks for every cell of a notebook, so that cells have the numbers that the command line gives them.
const capabilities = `{
	"positionEncoding": "utf-16",
	"textDocumentSync": {"openClose": true, "change": 2, "save": true},
	"notebookDocumentSync": {"notebookSelector": [{"notebook": "jupyter-notebook"}], "save": true},
	"codeActionProvider": {"codeActionKinds": ["quickfix"]},
	"hoverProvider": true,
	"completionProvider": {"triggerCharacters": ["\"", "'", "."]}
}`
