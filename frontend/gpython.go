package frontend

import (
	"bufio"
	"bytes"
	"errors"
	"math"
	"strings"
	"sync"

	"github.com/go-python/gpython/ast"
	gpython "github.com/go-python/gpython/parser"
	"github.com/go-python/gpython/py"
)

// reading is what gpython makes of a shape: a tree, or else an error.
type reading struct {
	tree      ast.Stmt
	offset    int  // where gpython gave up
	badTarget bool // the grammar fits, but something cannot be assigned to or deleted
}

// Most statements have one of a few shapes, so gpython is asked once for each. Its trees are never changed.
var readings struct {
	sync.RWMutex
	byShape map[string]reading
	bytes   int
}

// maxRememberedBytes bounds the total length of the shapes in readings, and with that their trees.
const maxRememberedBytes = 1 << 19

// shapeReader holds the buffers that gpython would otherwise allocate for each shape.
type shapeReader struct {
	input    bytes.Reader
	buffered bufio.Reader
}

func (r *shapeReader) read(shape []byte) reading {
	readings.RLock()
	result, known := readings.byShape[string(shape)]
	readings.RUnlock()
	if !known {
		result = r.parse(shape)
		remember(shape, result)
	}
	return result
}

func remember(shape []byte, result reading) {
	if len(shape) > maxRememberedBytes {
		return
	}
	readings.Lock()
	defer readings.Unlock()
	if readings.bytes += len(shape); readings.byShape == nil || readings.bytes > maxRememberedBytes {
		readings.byShape, readings.bytes = map[string]reading{}, len(shape)
	}
	readings.byShape[string(shape)] = result
}

func (r *shapeReader) parse(shape []byte) reading {
	r.input.Reset(shape)
	r.buffered.Reset(&r.input)
	tree, err := gpython.Parse(&r.buffered, "", py.ExecMode)
	if module, ok := tree.(*ast.Module); ok && err == nil && len(module.Body) == 1 {
		return reading{tree: module.Body[0]}
	}
	exception, ok := errors.AsType[*py.Exception](err)
	if !ok {
		return reading{}
	}
	offset, _ := exception.Dict["offset"].(py.Int)
	// A bad target inside a list makes gpython panic, in a type assertion that names SetCtx.
	message := exception.Error()
	return reading{offset: int(offset), badTarget: strings.Contains(message, "can't") || strings.Contains(message, "SetCtx")}
}

// tryFragment has gpython read the fragment that begins at the next token. It consumes nothing.
func (p *parser) tryFragment(f form) reading {
	p.lowering.lower(f, p.index, math.MaxInt)
	return p.reader.read(p.lowering.shape)
}

// fragment is tryFragment for a fragment that has to be valid, and to be a T.
func fragment[T ast.Stmt](p *parser, f form) T {
	result := p.tryFragment(f)
	if result.tree == nil {
		p.failFragment(f, result)
	}
	tree, ok := result.tree.(T)
	if !ok {
		p.failHere(invalidSyntax)
	}
	return tree
}

// failFragment finds the token at which gpython gave up, by lowering up to that offset once more.
func (p *parser) failFragment(f form, result reading) {
	l := &p.lowering
	if result.badTarget {
		l.lower(f, p.index, math.MaxInt)
		fail(Span{p.peek().Start, p.tokens[l.cursor-1].End}, "cannot assign to or delete this expression")
	}
	l.lower(f, p.index, result.offset)
	p.index = l.cursor
	if len(l.contexts) > 1 && l.afterOperand() && p.peek().kind.isAtom() {
		p.failHere(invalidSyntax + ". Perhaps you forgot a comma?")
	}
	p.failHere(invalidSyntax)
}
