package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/library/exact"
	"nbcheck/cfg"
	"nbcheck/frontend"
)

// value is what an expression gives: a *frontend.Constant, or a pointer to one of the types below.
// The store holds values for variables, a *Node for each object and *contents for each container.
type value any

// object is data, an estimator, or anything else that is not known in more detail.
type object struct {
	at      int
	aliases []*object // objects that may share its memory
	parts   []*object // a pipeline's steps

	// whole is the table that this is a view of, as df['a'] and df.loc are: changes reach it.
	whole *object

	exact *exact.Value // what is certain of it; may be nil

	results []int // the graph's results that it is, or may be
	shared  bool  // others may see its changes, where the interpreter does not
}

// container is a list, tuple, set or dict.
type container struct {
	at   int
	kind frontend.CollectionKind
	born int32 // the number of nodes before it

	made  Place // where it is written, if its class is certain
	vague bool  // its entries may differ from the contents
}

// contents is what a container holds at one moment. It is not changed once it is in the store.
type contents struct {
	items, keys []value // keys, for a dict, are constants
	open        bool    // it also holds any number of entries like rest and restKey, which may be nil
	rest        value
	restKey     value
	table       *Node // an open container as data, so that all its uses mean the same rows
}

// stream yields an unknown number of items, such as the folds of a splitter.
type stream struct {
	next    func() value
	sources []value
}

// sliceValue is lower:upper:step. An absent bound is None.
type sliceValue struct{ lower, upper, step value }

// symbol is a module, function or class of a library.
type symbol struct {
	path     string
	name     string
	table    *library.Table // nil if no table knows the library
	children map[string]*symbol
	custom   *library.Custom // what a team has described of it, if anything
	model    exact.Model     // may be nil
	looked   bool            // for the model
}

// code is what all functions made from one def or lambda share.
type code struct {
	params    []frontend.Param
	body      []frontend.Stmt
	cell      int32           // where it stands; 0 outside the notebook
	graph     *cfg.Graph      // built at the first call
	locals    map[string]bool // likewise
	name      string          // empty for a lambda
	head      frontend.Span   // the start of its def
	generator bool
	returns   bool // it has a return with a value
	wrapped   bool // a call may not run it as it is written: it has a decorator, or is a coroutine
	active    bool
	handedOut bool // it went to code that is not followed, and may call it
}

type function struct {
	*code
	scope     *scope
	defaults  []value
	owner     *class
	decorator string // staticmethod, classmethod, property, or empty
}

type class struct {
	scope  *scope
	bases  []*class
	base   *library.Row // the library class that it extends, if any
	fields []string     // its annotated names

	foreign bool // it has a base that is not the user's
	magic   bool // a decorator, a metaclass or an unknown base may change how it works
}

type instance struct {
	class *class
	scope *scope
	self  *object // what it is to a library

	changed bool // unseen code may have given it other attributes
}

// method is an attribute that is yet to be called: the user's function, or else one known by its name.
type method struct {
	receiver value
	name     string
	function *function
}

// deferred is a name from a local module, which is run only once something uses it.
type deferred struct {
	resolve func() value
	busy    bool
}

// partial is a function with some of its arguments.
type partial struct {
	callee value
	arguments
}

// super is an instance seen as the bases of a class.
type super struct {
	instance *instance
	class    *class
}

var (
	none     = &frontend.Constant{Kind: frontend.None}
	yes      = &frontend.Constant{Kind: frontend.True, Number: 1}
	no       = &frontend.Constant{Kind: frontend.False}
	noItems  = &contents{}
	anyItems = &contents{open: true}
)

func text(s string) *frontend.Constant { return &frontend.Constant{Kind: frontend.String, Text: s} }

func integer(i int) *frontend.Constant {
	return &frontend.Constant{Kind: frontend.Int, Number: float64(i)}
}

func boolean(b bool) *frontend.Constant {
	if b {
		return yes
	}
	return no
}

func asText(v value) (string, bool) {
	c, ok := v.(*frontend.Constant)
	if !ok || c.Kind != frontend.String {
		return "", false
	}
	return c.Text, true
}

// exactIntegers bounds the integers that a float64 holds exactly.
const exactIntegers = 1 << 53

func asInt(v value) (int, bool) {
	c, ok := v.(*frontend.Constant)
	if !ok || c.Kind != frontend.Int || c.Number <= -exactIntegers || c.Number >= exactIntegers {
		return 0, false
	}
	return int(c.Number), true
}

func asNumber(v value) (float64, bool) {
	c, ok := v.(*frontend.Constant)
	switch {
	case ok && (c.Kind == frontend.Int || c.Kind == frontend.Float):
		return c.Number, true
	case ok && (c.Kind == frontend.True || c.Kind == frontend.False):
		return boolean(c.Kind == frontend.True).Number, true
	}
	return 0, false
}

func isConstant(v value) bool {
	_, ok := v.(*frontend.Constant)
	return ok
}

// isNone is also true of an absent argument.
func isNone(v value) bool {
	c, ok := v.(*frontend.Constant)
	return v == nil || ok && c.Kind == frontend.None
}

// equal reports whether a and b are certain to be equal.
func equal(a, b value) bool {
	x, ok := a.(*frontend.Constant)
	y, both := b.(*frontend.Constant)
	if !ok || !both {
		return a == b
	}
	if m, ok := asNumber(x); ok {
		n, ok := asNumber(y)
		return ok && m == n
	}
	return x.Kind == y.Kind && x.Text == y.Text && x.Number == y.Number
}

// truth returns what v counts as in a condition, if that is known.
func (in *interpreter) truth(v value) (truth, known bool) {
	switch v := v.(type) {
	case *frontend.Constant:
		return v.Kind == frontend.True || v.Kind == frontend.Ellipsis || v.Number != 0 || v.Text != "", true
	case *container:
		c := in.contents(v)
		return len(c.items) > 0, len(c.items) > 0 || !c.open
	case *function, *class, *method:
		return true, true
	case *object:
		t := in.node(v).Type
		return true, t > library.Frame && in.isSomething(v)
	}
	return false, false
}

// isSomething reports whether v is certain not to be None.
func (in *interpreter) isSomething(v value) bool {
	o, ok := v.(*object)
	if !ok {
		return !isNone(v)
	}
	n := in.node(o)
	return n.Type >= library.Bunch && n.Op != library.Choice
}

func (in *interpreter) allocate(owner *scope) int {
	if in.owners = append(in.owners, owner); owner == nil {
		in.noteBirth(len(in.owners) - 1)
	}
	return len(in.owners) - 1
}

func (in *interpreter) newObject(n *Node) *object {
	o := &object{at: in.allocate(nil)}
	in.state.store.Set(o.at, n)
	in.noteView(o.at, n)
	return o
}

// node returns an object's present value.
func (in *interpreter) node(o *object) *Node {
	in.noteRead(o.at)
	if n, ok := in.state.store.Get(o.at).(*Node); ok {
		return n
	}
	return in.emit(library.Opaque, library.Unknown) // it was made on another path
}

// typeOf returns an object's type, or Alike for any other value.
func (in *interpreter) typeOf(v value) library.Type {
	if o, ok := v.(*object); ok {
		return in.node(o).Type
	}
	return library.Alike
}

// update changes an object in place.
func (in *interpreter) update(o *object, n *Node) {
	old := in.node(o)
	if o == in.inert {
		return
	}
	n.Variable = old.Variable
	o.resize(n)
	in.state.store.Set(o.at, n)
	if in.noteWrite(o.at, Changes); n.Op != library.Fit { // whether that has an effect shows in whether the estimator is used
		in.changed(o.at)
	}
	// An array or a series can share its memory with what it was made from.
	o.shared = o.shared || len(o.aliases) > 0 || old.Type < library.PolarsFrame || old.Type == library.Series && o.whole == nil
	n.Escapes = n.Escapes || o.shared
	for _, alias := range o.aliases {
		if aliased, ok := in.state.store.Get(alias.at).(*Node); ok {
			in.noteWrite(alias.at, MayChange)
			in.state.store.Set(alias.at, in.touched(aliased, ""))
		}
	}
	switch {
	case o.whole == nil:
	case old.Op == library.SelectColumns:
		in.update(o.whole, in.setNamed(in.node(o.whole), old.Columns, n))
	case old.Type == library.Labels || old.Type == library.Index:
		in.relabelUnseen(o.whole, old.Type)
	}
}

// touched returns n as it is after the named code may have changed it.
func (in *interpreter) touched(n *Node, name string) *Node {
	if n.Op == library.Touch && n.Schema == nil || n.Type < library.Unknown {
		return n
	}
	touch := in.derive(library.Touch, n).with(n.Traits)
	touch.Name, touch.Variable, touch.Row = name, n.Variable, n.Row
	return touch
}

// maxAliases bounds the work of one change in place. The latest aliases are the ones that are still in use.
const maxAliases = 32

func alias(a, b *object) {
	a.aliases = append(a.aliases[max(0, len(a.aliases)-maxAliases):], b)
	b.aliases = append(b.aliases[max(0, len(b.aliases)-maxAliases):], a)
}

func (in *interpreter) newContainer(kind frontend.CollectionKind, c *contents) *container {
	made := &container{at: in.allocate(nil), kind: kind, born: int32(len(in.graph.Nodes))}
	in.state.store.Set(made.at, c)
	return made
}

func (in *interpreter) tuple(items ...value) *container {
	return in.newContainer(frontend.Tuple, &contents{items: slices.Clip(items)})
}

func (in *interpreter) contents(c *container) *contents {
	in.noteRead(c.at)
	if held, ok := in.state.store.Get(c.at).(*contents); ok {
		return held
	}
	return anyItems // it was made on another path
}

// items returns all that iterating over v yields, if that is known.
func (in *interpreter) items(v value) ([]value, bool) {
	c, ok := v.(*container)
	if !ok {
		names := in.knownLabels(v)
		if names == nil {
			return nil, false
		}
		c = in.labelList(names)
	}
	held := in.contents(c)
	if c.kind == frontend.Mapping {
		return held.keys, !held.open
	}
	return held.items, !held.open
}

// names returns v as one or more strings, or nil if it is not known to be that.
func (in *interpreter) names(v value) []string {
	if name, ok := asText(v); ok {
		return []string{name}
	}
	items, ok := in.items(v)
	if !ok {
		return nil
	}
	names := make([]string, len(items))
	for i, item := range items {
		if names[i], ok = asText(item); !ok {
			return nil
		}
	}
	return names
}
