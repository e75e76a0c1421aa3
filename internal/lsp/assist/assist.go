// Package assist answers questions about the code at a cursor: what a name holds, and which columns can stand there.
//
// Both mend the cursor's cell until it parses, and leave the rest to the interpreter.
//
// Not modelled: the arguments of a function that nothing calls, and code in a line magic that does not parse.
package assist

import (
	"slices"
	"strings"

	"nbcheck/analyses/dataflow"
	"nbcheck/frontend"
	"nbcheck/notebooks"
)

// Cursor is a place in a cell of code.
type Cursor struct {
	Cell   *notebooks.Cell
	Offset int
}

// interpret runs a program with other code in the cursor's cell.
func (c Cursor) interpret(program dataflow.Program, source string, body []frontend.Stmt) *dataflow.Graph {
	cell := dataflow.Cell{Number: c.Cell.Number, Source: source, Body: body, Tags: c.Cell.Tags, Count: c.Cell.ExecutionCount}
	if source == c.Cell.Source {
		cell.Outputs = c.Cell.Outputs
	}
	at, parsed := slices.BinarySearchFunc(program.Cells, cell.Number, func(other dataflow.Cell, number int) int { return other.Number - number })
	rest := program.Cells[at:]
	if parsed {
		rest = rest[1:]
	}
	program.Cells = slices.Concat(program.Cells[:at], []dataflow.Cell{cell}, rest)
	return dataflow.Interpret(program)
}

// maxMends bounds the broken lines that are passed over in one cell.
const maxMends = 8

// mend overwrites broken lines until the code parses, and moves no offset. It gives nil if the line at keep is broken.
func mend(source string, keep int) (string, []frontend.Stmt) {
	for range maxMends {
		body, err := frontend.Parse(source)
		if err == nil {
			return source, body
		}
		start, end := lineAround(source, int(err.Start))
		if start <= keep && keep <= end {
			break
		}
		source = source[:start] + standIn(source[start:end], source[end:]) + source[end:]
	}
	return "", nil
}

// standIn returns harmless code of a line's length, which keeps the blocks around it whole.
func standIn(line, following string) string {
	indent := indentation(line)
	next := strings.TrimLeft(following, "\n")
	code := "0"
	if indentation(next) > indent {
		code = "if 1:"
	}
	if strings.TrimSpace(line) == code || indent+len(code) > len(line) { // the fault is in its indentation
		code = ""
	}
	return line[:indent] + code + strings.Repeat(" ", len(line)-indent-len(code))
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func lineAround(source string, offset int) (start, end int) {
	rest, _, _ := strings.Cut(source[offset:], "\n")
	return strings.LastIndexByte(source[:offset], '\n') + 1, offset + len(rest)
}

// around returns the nodes that hold an offset or end at it, from the outermost.
func around(body []frontend.Stmt, offset int) (nodes []frontend.Node) {
	for _, statement := range body {
		frontend.Walk(statement, func(node frontend.Node) bool {
			inside := touches(node.Pos(), offset)
			if inside {
				nodes = append(nodes, node)
			}
			return inside
		})
	}
	return nodes
}

func touches(span frontend.Span, offset int) bool {
	return int(span.Start) <= offset && offset <= int(span.End)
}
