package order

import (
	"slices"
	"strings"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/frontend"
)

var idleRule = &analyses.Rule{
	Name: "idle-cell", Family: "order", Severity: analyses.Hint,
	Summary: "A cell affects nothing.",
	Doc: `The cell shows and writes nothing, and no cell that does uses what it defines or changes. Without it, Run All gives the
same results.

Not reported: a cell that imports, has a stored output or calls code that nbcheck does not know, and one whose names stand
in code that is never run.`,
	Bad: `# %%
rate = 0.2
# %%
rate = 0.3
print(rate)`,
	Good: `# %%
rate = 0.3
print(rate)`,
}

var isolatedRule = &analyses.Rule{
	Name: "isolated-cell", Family: "order", Severity: analyses.Hint,
	Summary: "A cell shares no name with another.",
	Doc: `Nothing that the cell reads or defines stands in any other cell, so it is often what is left of an experiment.

Not reported: a cell with a magic or a star import, one without any name of its own, and a notebook's only cell.`,
	Bad: `# %%
rate = 0.3
# %%
for i in range(3):
    print(i)
# %%
print(rate)`,
	Good: `# %%
rate = 0.3
# %%
print(rate)`,
}

func isExpression(s frontend.Stmt) bool {
	_, ok := s.(*frontend.ExprStmt)
	return ok
}

// firstLine is where a finding on a whole cell stands.
func firstLine(cell *dataflow.Cell) dataflow.Place {
	span := cell.Body[0].Pos()
	if length := strings.IndexByte(cell.Source[span.Start:span.End], '\n'); length >= 0 {
		span.End = span.Start + int32(length)
	}
	return placeIn(cell, span)
}

func reportIdle(pass *analyses.Pass, cells cells) {
	g := pass.Graph
	if g.Partial || g.Program.Script {
		return
	}
	matters, busy := make([]bool, len(g.Statements)), map[int32]bool{}
	for i, s := range slices.Backward(g.Statements) {
		cell := cells.numbered(s.Cell)
		last := cell.Body[len(cell.Body)-1]
		if !matters[i] && len(cell.Outputs) == 0 && (last.Pos() != s.Span || !isExpression(last)) && !hasEffect(g, cells, s) {
			continue
		}
		busy[s.Cell] = true
		for _, use := range s.Uses {
			matters[use.Writer] = true
		}
	}
	for i := range cells {
		if !busy[int32(cells[i].Number)] {
			pass.Findings = append(pass.Findings, analyses.Finding{
				Rule: idleRule, At: firstLine(&cells[i]), Message: "this cell affects no output",
				Help: "use what it defines, or remove it",
			})
		}
	}
}

func hasEffect(g *dataflow.Graph, cells cells, s dataflow.Statement) (found bool) {
	frontend.Walk(cells.statement(s.Place), func(node frontend.Node) bool {
		switch node := node.(type) {
		case *frontend.Import, *frontend.ImportFrom:
			found = true
		case *frontend.FunctionDef:
			found = found || len(node.Decorators) > 0
			return false
		case *frontend.Assign: // it may be a library's setting
			found = found || len(s.Writes) == 0
		}
		return !found
	})
	return found || slices.ContainsFunc(g.Nodes[s.First:s.Last], func(n *dataflow.Node) bool { return !n.IsPure() }) ||
		slices.ContainsFunc(s.Writes, func(w dataflow.Write) bool {
			return w.Kind == dataflow.MayChange || w.Name == dataflow.RandomNumbers || g.Mentioned[w.Name]
		})
}

func reportIsolated(pass *analyses.Pass, cells cells) {
	g := pass.Graph
	own, users := make([]map[string]bool, len(cells)), map[string]int{}
	for i := range cells {
		own[i] = globalNames(g, &cells[i])
		for name := range own[i] {
			users[name]++
		}
	}
	words := unreadIn(g).words
	for i := range cells {
		isolated := len(cells) > 1 && len(own[i]) > 0 && !own[i]["*"]
		for name := range own[i] {
			isolated = isolated && users[name] == 1 && !words[name] && !hasStar(g.Stars, name)
		}
		if isolated {
			pass.Findings = append(pass.Findings, analyses.Finding{
				Rule: isolatedRule, At: firstLine(&cells[i]), Message: "this cell shares no name with any other",
				Help: "remove it if it is left over, or move it to a notebook of its own",
			})
		}
	}
}

// globalNames returns those that a cell reads or binds, less the built-in ones. "*" stands for any.
func globalNames(g *dataflow.Graph, cell *dataflow.Cell) map[string]bool {
	found, resolver := map[string]bool{}, frontend.Resolver{Annotations: true}
	frontend.Bindings(cell.Body, func(b frontend.Binding) { found[b.Name] = true })
	for _, statement := range cell.Body {
		resolver.Globals(statement, func(name *frontend.Name) {
			if _, bound := g.Variables[name.ID]; bound || !isBuiltIn(name.ID, &g.Program) {
				found[name.ID] = true
			}
		})
		frontend.Walk(statement, func(node frontend.Node) bool {
			if _, isMagic := node.(*frontend.Magic); isMagic {
				found["*"] = true
			}
			return true
		})
	}
	return found
}
