package dataflow

import (
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// query reads the string of query or eval, and returns the columns that it reads and those that it sets.
func (in *interpreter) query(c *invocation, by, data *Node) (reads, sets []string, ok bool) {
	code := constantOf(c.named("expr"))
	if code == nil || c.spread || c.named("resolvers") != nil {
		in.graph.Partial = in.graph.Partial || strings.Contains(in.graph.Sources[by.Place.Cell], "@")
		return nil, nil, false
	}
	query, ok := schema.ReadQuery(code.Text)
	if !ok {
		in.mentionWords(code.Text)
		return nil, nil, false
	}
	for _, name := range query.Variables {
		in.steer(by, in.lookup(name))
	}
	return in.readMentions(by, data, code, query.Reads), query.Sets, true
}

// evalColumns does DataFrame.eval.
func (in *interpreter) evalColumns(c *invocation, data *Node) *Node {
	used := in.derive(library.SelectColumns, data)
	reads, sets, ok := in.query(c, used, data)
	if !ok {
		used.Op = library.Borrow
		return used.with(library.Mixes)
	}
	used.Columns = reads
	computed := in.newObject(in.derive(library.Borrow, used).with(library.Mixes).as(library.Series))
	if sets == nil {
		return in.node(computed)
	}
	return in.setColumns(data, in.texts(sets), nil, computed)
}

// queryMask returns the mask of a query that only compares columns with constants, or nil.
func (in *interpreter) queryMask(data *Node, code string) *Node {
	body, err := frontend.Parse(code)
	if err != nil || len(body) != 1 {
		return nil
	}
	if statement, ok := body[0].(*frontend.ExprStmt); ok {
		if mask := in.condition(data, statement.Value); mask != nil {
			return in.nodeOf(mask)
		}
	}
	return nil
}

func (in *interpreter) condition(data *Node, e frontend.Expr) value {
	combined := func(op frontend.Operator, operands ...frontend.Expr) (all value) {
		for _, operand := range operands {
			switch mask := in.condition(data, operand); {
			case mask == nil:
				return nil
			case all == nil:
				all = mask
			default:
				all = in.binary(op, all, mask)
			}
		}
		return all
	}
	switch e := e.(type) {
	case *frontend.Logical:
		return combined(map[frontend.Operator]frontend.Operator{"and": "&", "or": "|"}[e.Op], e.Values...)
	case *frontend.Binary:
		if e.Op == "&" || e.Op == "|" {
			return combined(e.Op, e.Left, e.Right)
		}
	case *frontend.Compare:
		column, named := e.Left.(*frontend.Name)
		if constant, ok := e.Rights[0].(*frontend.Constant); ok && named && len(e.Ops) == 1 && len(e.Ops[0]) <= 2 && e.Ops[0] != "in" && e.Ops[0] != "is" {
			return in.compare(e.Ops[0], in.newObject(in.pickColumns(library.SelectColumns, data, text(column.ID))), constant)
		}
	}
	return nil
}
