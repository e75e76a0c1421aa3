package check

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/frontend"
)

// fingerprints names the findings of one file by their rule and their code. Baselines store these names, so a change
// to how they are made needs a new version of that format.
type fingerprints struct {
	program *dataflow.Program
	seen    map[string]int
}

// next must be called for a file's findings from top to bottom.
func (f *fingerprints) next(found analyses.Finding, source string) string {
	marked := frontend.Span{Start: found.At.Start, End: max(found.At.Start, found.At.End)}
	text := essence(source[marked.Start:marked.End])
	if statement := f.simpleStatement(found.At); statement != nil {
		text += " " + essence(source[statement.Pos().Start:statement.Pos().End])
	}
	sum := sha256.Sum256([]byte(found.Rule.Name + " " + text))
	name := fmt.Sprintf("%x", sum[:8])
	if f.seen == nil {
		f.seen = map[string]int{}
	}
	f.seen[name]++
	return fmt.Sprint(name, ":", f.seen[name])
}

// simpleStatement returns the statement that holds a place, unless that has a body or does not parse.
func (f *fingerprints) simpleStatement(at dataflow.Place) (inner frontend.Stmt) {
	i, parsed := slices.BinarySearchFunc(f.program.Cells, int(at.Cell), func(cell dataflow.Cell, number int) int { return cell.Number - number })
	if !parsed {
		return nil
	}
	for _, top := range f.program.Cells[i].Body {
		frontend.Walk(top, func(node frontend.Node) bool {
			holds := node.Pos().Start <= at.Start && at.End <= node.Pos().End
			switch statement := node.(type) {
			case *frontend.ExprStmt, *frontend.Assign, *frontend.AugAssign, *frontend.Return, *frontend.Delete, *frontend.Assert:
				if holds {
					inner = statement.(frontend.Stmt)
				}
			}
			return holds
		})
	}
	return inner
}

// essence returns what no formatter changes in code: not its layout, comments, quotes, brackets and commas, nor the
// case of a prefix or the zeros around a decimal point.
func essence(code string) string {
	var bare strings.Builder
	end := int32(0)
	for _, comment := range frontend.Comments(code) {
		bare.WriteString(code[end:comment.Start])
		end = comment.End
	}
	return strings.Map(func(r rune) rune {
		if r == '0' || r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, bare.String()+code[end:])
}
