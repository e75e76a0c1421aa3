package schema

import (
	"slices"
	"strings"
)

// Mention is a name in a string. Start and End are its byte offsets there, less any quotes.
type Mention struct {
	Name       string
	Start, End int
}

// Query is what the string of DataFrame.query or DataFrame.eval names.
type Query struct {
	Reads     []Mention // columns or levels of the index, unless an earlier line sets them
	Variables []string  // Python's, written as @name
	Sets      []string  // the columns that its lines assign to
}

// ReadQuery reads the string of DataFrame.query or DataFrame.eval. It fails at anything that it does not understand.
func ReadQuery(text string) (Query, bool) {
	if strings.ContainsAny(text, "\v\f\x1c\x1d\x1e\u0085\u2028\u2029") { // these end a line too
		return Query{}, false
	}
	var query Query
	lines, assignments, start := 0, 0, 0
	// pandas splits the lines first, so not even brackets can span two.
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\r", "\n"), "\n") {
		r := expressionReader{text: text[:start+len(line)], at: start}
		if start += len(line) + 1; r.atEnd() {
			continue
		}
		target := r.assignee()
		if r.expression(); r.failed || !r.atEnd() {
			return Query{}, false
		}
		for _, read := range r.reads {
			if !isQueryBuiltin(read.Name) && !slices.Contains(query.Sets, read.Name) {
				query.Reads = append(query.Reads, read)
			}
		}
		query.Variables = appendNew(query.Variables, r.variables...)
		if lines++; target != "" {
			assignments++
			query.Sets = appendNew(query.Sets, target)
		}
	}
	if lines == 0 || lines > 1 && assignments < lines {
		return Query{}, false
	}
	return query, true
}

func appendNew(list []string, names ...string) []string {
	for _, name := range names {
		if !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}

func isQueryBuiltin(name string) bool {
	switch strings.TrimRight(name, decimalDigits) {
	case "ilevel_", "clevel_":
		return true
	}
	return slices.Contains([]string{"index", "columns", "inf", "Inf", "Timestamp", "datetime", "list", "tuple"}, name)
}

// ReadFormula returns the names that a formula of patsy or statsmodels looks up in the data, and failing that among
// Python's variables. Functions, and the usual names of modules, are left out. It fails at anything that it does not
// understand, and where a term is taken away, since that term is never looked up.
func ReadFormula(text string) ([]Mention, bool) {
	r := expressionReader{text: text, formula: true}
	if r.expression(); r.accept("~") {
		r.expression()
	}
	if r.failed || !r.atEnd() {
		return nil, false
	}
	return r.reads, true
}

// isFormulaBuiltin holds for the names that make sense in Python's code, without being called or being data.
func isFormulaBuiltin(name string) bool {
	return slices.Contains([]string{
		"Treatment", "Poly", "Sum", "Helmert", "Diff", "np", "numpy", "pd", "math",
		"int", "float", "str", "bool", "object", "abs", "len", "min", "max", "sum", "round",
	}, name)
}
