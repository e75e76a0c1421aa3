package frontend

// Walk visits node and then, unless visit returns false, its children. It does not allocate.
// A Keyword, Param, TypeParam or Alias is visited as a pointer. The node may be nil.
func Walk(node Node, visit func(Node) bool) {
	if node == nil || !visit(node) {
		return
	}
	w := walker(visit)
	switch n := node.(type) {
	case *Name, *Constant:
	case *FString:
		walkAll(w, n.Parts)
	case *Field:
		w.walk(n.Value)
		if n.Format != nil {
			w.walk(n.Format)
		}
	case *Attribute:
		w.walk(n.Value)
	case *Subscript:
		w.walk(n.Value, n.Index)
	case *Slice:
		w.walk(n.Lower, n.Upper, n.Step)
	case *Call:
		w.walk(n.Func)
		walkAll(w, n.Args)
		walkValues(w, n.Keywords)
	case *Keyword:
		w.walk(n.Value)
	case *Starred:
		w.walk(n.Value)
	case *Unary:
		w.walk(n.Operand)
	case *Binary:
		w.walk(n.Left, n.Right)
	case *Logical:
		walkAll(w, n.Values)
	case *Compare:
		w.walk(n.Left)
		walkAll(w, n.Rights)
	case *Conditional:
		w.walk(n.Test, n.Then, n.Else)
	case *Lambda:
		walkValues(w, n.Params)
		w.walk(n.Body)
	case *Walrus:
		w.walk(n.Target, n.Value)
	case *Await:
		w.walk(n.Value)
	case *Yield:
		w.walk(n.Value)
	case *Collection:
		walkAll(w, n.Items)
	case *Dict:
		for i, key := range n.Keys {
			w.walk(key, n.Values[i])
		}
	case *Comprehension:
		w.walk(n.Key, n.Value)
		for _, clause := range n.Clauses {
			w.walk(clause.Target, clause.Iter)
			walkAll(w, clause.Ifs)
		}
	case *Magic:
		walkAll(w, n.Reads)
		walkAll(w, n.Binds)
		walkAll(w, n.Body)
	case *Param:
		w.walk(n.Annotation, n.Default)
	case *TypeParam:
		w.walk(n.Bound, n.Default)
	default:
		w.statementChildren(node)
	}
}

type walker func(Node) bool

func (w walker) statementChildren(node Node) {
	switch n := node.(type) {
	case *ExprStmt:
		w.walk(n.Value)
	case *Assign:
		walkAll(w, n.Targets)
		w.walk(n.Annotation, n.Value)
	case *AugAssign:
		w.walk(n.Target, n.Value)
	case *TypeAlias:
		w.walk(n.Name)
		walkValues(w, n.TypeParams)
		w.walk(n.Value)
	case *Delete:
		walkAll(w, n.Targets)
	case *Return:
		w.walk(n.Value)
	case *Raise:
		w.walk(n.Value, n.Cause)
	case *Assert:
		w.walk(n.Test, n.Message)
	case *Import:
		walkValues(w, n.Names)
	case *ImportFrom:
		walkValues(w, n.Names)
	case *If:
		w.walk(n.Test)
		walkAll(w, n.Body, n.Else)
	case *While:
		w.walk(n.Test)
		walkAll(w, n.Body, n.Else)
	case *For:
		w.walk(n.Target, n.Iter)
		walkAll(w, n.Body, n.Else)
	case *With:
		for _, item := range n.Items {
			w.walk(item.Context, item.Target)
		}
		walkAll(w, n.Body)
	case *Try:
		walkAll(w, n.Body)
		walkAll(w, n.Handlers)
		walkAll(w, n.Else, n.Finally)
	case *Handler:
		w.walk(n.Type)
		walkAll(w, n.Body)
	case *Match:
		w.walk(n.Subject)
		walkAll(w, n.Cases)
	case *Case:
		w.walk(n.Pattern, n.Guard)
		walkAll(w, n.Body)
	case *Pattern:
		w.walk(n.Value)
		walkAll(w, n.Keys)
		walkAll(w, n.Patterns)
	case *FunctionDef:
		walkAll(w, n.Decorators)
		walkValues(w, n.TypeParams)
		walkValues(w, n.Params)
		w.walk(n.Returns)
		walkAll(w, n.Body)
	case *ClassDef:
		walkAll(w, n.Decorators)
		walkValues(w, n.TypeParams)
		walkAll(w, n.Bases)
		walkValues(w, n.Keywords)
		walkAll(w, n.Body)
	}
}

func (w walker) walk(nodes ...Node) {
	for _, node := range nodes {
		Walk(node, w)
	}
}

func walkAll[T Node](w walker, lists ...[]T) {
	for _, nodes := range lists {
		for _, node := range nodes {
			Walk(node, w)
		}
	}
}

// walkValues visits nodes in place, since a copy in an interface would be an allocation.
func walkValues[T any, Pointer interface {
	*T
	Node
}](w walker, nodes []T) {
	for i := range nodes {
		Walk(Pointer(&nodes[i]), w)
	}
}
