package expectations

import (
	"fmt"
	"strings"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

// respell returns the fix that reads another column, or nil if the name is not written where it is read.
func respell(g *dataflow.Graph, read dataflow.Read, meant string) *analyses.Fix {
	fix := &analyses.Fix{Title: fmt.Sprintf("Change to `%s`", meant), At: read.At, Replacement: meant}
	switch written := g.Sources[read.At.Cell][read.At.Start:read.At.End]; {
	case read.Attribute && strings.HasSuffix(written, "."+read.Name):
		if fix.At.Start = read.At.End - int32(len(read.Name)); !IsAttribute(meant) {
			fix.At.Start, fix.Replacement = fix.At.Start-1, `["`+frontend.Escape(meant, '"')+`"]`
		}
	case IsInCode(read) && !frontend.IsName(meant):
		return nil
	case written == `"`+read.Name+`"`, written == "'"+read.Name+"'":
		fix.Replacement = written[:1] + frontend.Escape(meant, written[0]) + written[:1]
	case written != read.Name || !frontend.IsName(meant):
		return nil
	}
	return fix
}

// IsAttribute reports whether a frame gives a column of this name as an attribute.
func IsAttribute(column string) bool {
	return frontend.IsName(column) && !library.IsFrameAttribute(column)
}

// IsInCode reports whether a read stands in a string that pandas evaluates, where not every name can be written.
func IsInCode(read dataflow.Read) bool { return read.By.Name == "query" || read.By.Name == "eval" }
