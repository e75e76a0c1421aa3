// Package frontend turns the text of a cell into a syntax tree with exact spans. It reads Python up to
// 3.14, Python 2's statements and IPython's syntax.
//
// The grammar is gpython's, which is that of Python 3.4. Each statement, and each header of a block, is
// lowered from its tokens to a shape that gpython accepts. A converter then walks gpython's tree and the
// tokens in step: the tree gives the structure, and the tokens the names, values, spans and newer forms.
//
// Not modelled: the errors that CPython's compiler finds after parsing, such as a return outside a
// function; escapes of the form \N{name}, which stay as written; and whether a variable hides an automagic.
package frontend

import (
	"fmt"
	"math"
	"strings"
	"sync"
)

// Limits on nesting. The first two are CPython's.
const (
	maxBrackets = 200
	maxBlocks   = 100
	// maxWrappers counts the magics, prompts and string literals around a piece of code.
	maxWrappers = 8
	// MaxDepth bounds the height of a tree, so that a pass over it can recurse freely.
	MaxDepth = 5000
)

const (
	invalidSyntax = "invalid syntax"
	tooDeep       = "too deeply nested to analyse"
	byteOrderMark = "\uFEFF"
)

// SyntaxError is the first reason found why a cell cannot be read. Its span is the offending token.
type SyntaxError struct {
	Span
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

// fail unwinds to the nearest catch.
func fail(span Span, format string, args ...any) {
	panic(&SyntaxError{span, fmt.Sprintf(format, args...)})
}

func catch(run func()) (err *SyntaxError) {
	defer func() {
		if cause := recover(); cause != nil {
			var ok bool
			if err, ok = cause.(*SyntaxError); !ok {
				panic(cause)
			}
		}
	}()
	run()
	return nil
}

// Parse reads a cell or a script. The tree may hold substrings of source. It is safe for concurrent use.
func Parse(source string) ([]Stmt, *SyntaxError) {
	if len(source) > math.MaxInt32 {
		return nil, &SyntaxError{Message: "too large to analyse"}
	}
	return parseCell(source, codeStart(source), scope{})
}

func codeStart(source string) int {
	return len(source) - len(strings.TrimPrefix(source, byteOrderMark))
}

// scope is what code inherits from the code around it, such as the magic that runs it.
type scope struct {
	blocks, wrappers int
	// verbatim leaves the calls that nbconvert writes for magics as calls, as CPython does.
	verbatim bool
}

// parser converts the tokens of one piece of code. It reports an error by calling fail.
type parser struct {
	tokenizer
	scope
	slabs
	lowering lowering
	reader   shapeReader
	index    int    // of the next token
	depth    int    // of the expression being converted
	pending  []Stmt // the statements of the blocks that are still open
}

var parsers = sync.Pool{New: func() any {
	p := new(parser)
	p.lowering.tokenizer = &p.tokenizer
	return p
}}

// parseCode reads source[start:].
func parseCode(source string, start int, outer scope) (body []Stmt, err *SyntaxError) {
	p, _ := parsers.Get().(*parser)
	defer parsers.Put(p)
	p.scope, p.index, p.depth, p.pending = outer, 0, 0, p.pending[:0]
	p.startTree()
	err = catch(func() {
		p.tokenize(source, start)
		body = p.block(0)
		if len(source)-start > MaxDepth { // no tree is higher than its text is long
			for _, statement := range body {
				checkHeight(statement, MaxDepth)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return body, nil
}

// checkHeight covers the chains that are built without recursion: attributes and elif.
func checkHeight(node Node, room int) {
	if room == 0 {
		fail(node.Pos(), tooDeep)
	}
	Walk(node, func(child Node) bool {
		if child != node {
			checkHeight(child, room-1)
		}
		return child == node
	})
}

func (p *parser) peek() *token { return &p.tokens[p.index] }

func (p *parser) at(k kind) bool { return p.peek().kind == k }

// word returns the text of the next token.
func (p *parser) word() string { return p.text(p.peek().Span) }

// next consumes a token of the current line.
func (p *parser) next() *token {
	if p.at(lineStart) {
		p.failHere(invalidSyntax)
	}
	p.index++
	return &p.tokens[p.index-1]
}

func (p *parser) accept(k kind) bool {
	found := p.at(k)
	if found {
		p.index++
	}
	return found
}

func (p *parser) acceptWord(word string) bool {
	found := p.word() == word
	if found {
		p.index++
	}
	return found
}

func (p *parser) expect(k kind) {
	switch {
	case p.accept(k):
	case k == ':':
		p.failHere("expected ':'")
	default:
		p.failHere(invalidSyntax)
	}
}

// name consumes an identifier.
func (p *parser) name() string {
	word := p.word()
	p.expect(identifier)
	return normalName(word)
}

// since returns the span from start to the end of the last token consumed.
func (p *parser) since(start int32) Span { return Span{start, p.tokens[p.index-1].End} }

// failHere blames the next token, or at the end of a line its last one.
func (p *parser) failHere(message string) {
	if p.at(lineStart) {
		fail(p.tokens[p.index-1].Span, "%s", message)
	}
	fail(p.peek().Span, "%s", message)
}
