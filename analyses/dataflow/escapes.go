package dataflow

import (
	"slices"
	"strings"
	"unicode"

	"nbcheck/analyses/library"
	"nbcheck/cfg"
	"nbcheck/frontend"
)

// Nothing may be called unused because the interpreter lost sight of it. So data that goes where it is not
// followed escapes, and so does whatever is named by code that is not interpreted.

// reach visits all data that can be got from v. A function in v may be called by whoever gets it.
func (in *interpreter) reach(v value, depth int, visit func(*Node)) {
	if depth == 0 || in.exhausted() {
		return
	}
	all := func(values ...value) {
		for _, v := range values {
			if v != nil && !isConstant(v) {
				in.steps++
				in.reach(v, depth-1, visit)
			}
		}
	}
	switch v := v.(type) {
	case *object:
		if v != in.inert {
			visit(in.node(v))
		}
	case *instance:
		in.handOut(v)
		visit(in.node(v.self))
	case *class:
		in.handOut(v)
	case *container:
		held := in.contents(v)
		all(held.items...)
		all(held.rest, held.restKey)
	case *stream:
		all(v.sources...)
	case *sliceValue:
		all(v.lower, v.upper, v.step)
	case *function:
		v.handedOut = true
		in.handOut(v)
	case *method:
		if all(v.receiver); v.function != nil {
			v.function.handedOut = true
			in.handOut(v)
		}
	case *partial:
		all(v.callee)
		all(v.values()...)
	}
}

func (in *interpreter) escape(values ...value) {
	for _, v := range values {
		if v != nil && !isConstant(v) {
			in.reach(v, maxNesting+1, func(n *Node) { n.Escapes = true })
		}
	}
}

// share lets v escape, with all its later changes.
func (in *interpreter) share(v value) {
	in.escape(v)
	in.visitObjects(v, maxNesting, func(o *object) { o.shared = true })
}

// steer makes n depend on the data in v.
func (in *interpreter) steer(n *Node, v value) {
	if v == nil || isConstant(v) {
		return
	}
	in.reach(v, maxNesting+1, func(data *Node) {
		if data.ID < n.ID && data.lastUse != n.ID {
			n.edit().Steering = append(n.edit().Steering, data)
		}
	})
}

// steerAll makes the nodes of a call, from first on, depend on those of its arguments that none of them took.
func (in *interpreter) steerAll(c *invocation, first int, result value) {
	made := in.graph.Nodes[first:]
	for _, arg := range c.list {
		if isConstant(arg.value) || arg.value == result || c.Op == library.Apply && (arg.role == library.Function || arg.role == library.Operand) {
			continue
		}
		in.reach(arg.value, maxNesting+1, func(data *Node) {
			if int(data.lastUse) >= first || int(data.ID) >= first {
				return
			}
			data.Escapes = data.Escapes || len(made) == 0
			in.steps += len(made)
			for _, n := range made {
				n.edit().Steering = append(n.edit().Steering, data)
			}
		})
	}
}

// mention notes the names and the strings in code that is not interpreted.
func (in *interpreter) mention(code frontend.Node, params ...frontend.Param) {
	in.skip(code)
	frontend.Walk(code, func(node frontend.Node) bool {
		switch node := node.(type) {
		case *frontend.Name:
			for _, param := range params {
				if param.Name == node.ID {
					return false
				}
			}
			in.graph.Mentioned[node.ID] = true
		case *frontend.Attribute:
			in.graph.Mentioned[node.Name] = true
		case *frontend.Constant:
			in.mentionWords(node.Text)
		}
		return true
	})
}

// maxName is the length beyond which a string is no column's name.
const maxName = 200

func (in *interpreter) mentionWords(text string) {
	if len(text) <= maxName {
		in.graph.Mentioned[text] = true
	}
	for word := range strings.FieldsFuncSeq(text, isNoLetter) {
		in.graph.Mentioned[word] = true
	}
}

func isNoLetter(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// mentionStrings is for a call that may run its strings as code, as a database does.
func (in *interpreter) mentionStrings(args arguments) {
	for _, arg := range args.list {
		for _, name := range in.constants(arg.value) {
			in.mentionWords(name.Text)
		}
	}
}

// mentionSkipped covers the blocks that one run of a body did not reach.
func (in *interpreter) mentionSkipped(graph *cfg.Graph, reached []bool) {
	for i, block := range graph.Blocks[:len(reached)] {
		if reached[i] || len(block.Steps) == 0 && block.Branch == nil || in.skipped[block] {
			continue
		}
		in.skipped[block] = true
		for _, step := range block.Steps {
			in.mention(step)
		}
		if block.Branch != nil {
			in.mention(block.Branch)
		}
	}
}

// binding is a name with a value that it has had.
type binding struct {
	name  string
	value value
}

// settleEscapes runs once all cells have.
func (in *interpreter) settleEscapes() {
	for _, text := range in.program.Unread {
		in.mentionWords(text)
	}
	for definition, c := range in.codes {
		if (c.graph == nil || c.handedOut) && c.cell != 0 {
			in.globals.cell = c.cell
			in.mention(definition, c.params...)
		}
	}
	for _, b := range in.bindings {
		if in.graph.Mentioned[b.name] {
			in.escape(b.value)
		}
	}
	// A file that shows nothing itself is a module, and its variables are what it is for.
	if in.program.Script && !slices.ContainsFunc(in.graph.Nodes, func(n *Node) bool { return n.Op == library.Output && len(n.Inputs) > 0 && n.Name != "value" }) {
		for _, at := range in.globals.places {
			in.escape(in.state.store.Get(at))
		}
	}
	in.graph.Partial = in.graph.Partial || in.tired()
}

// noteCall notes what a call may do beside what its row tells.
func (in *interpreter) noteCall(row *library.Row, receiver *object, args arguments) {
	on := library.Alike
	if receiver != nil {
		on = in.node(receiver).Type
	}
	in.lendTo(row, on, args)
	if row.Traits.Has(library.Quotes) || row.Returns == library.Expression && row.Op != library.Column || on == library.Expression && row.Op != library.RenameColumns {
		in.mentionStrings(args)
	}
	if row.Traits.Has(library.Quotes) && row.Op == library.Output { // a magic, as a script writes it
		magic, _ := asText(args.at(0))
		if slices.ContainsFunc([]string{"run", "pylab", "store"}, func(name string) bool { return strings.HasPrefix(magic, name) }) {
			in.noteStar("")
		}
		in.graph.Quoted = append(in.graph.Quoted, in.names(in.tuple(args.values()...))...)
	}
	if row.Traits.Has(library.Reflects) {
		if in.graph.Partial = true; row.Traits.Has(library.Acts) {
			in.noteStar("")
		}
	}
	in.moved = in.moved || row.Traits.Has(library.Moves)
	// An object of unknown class may be a list, and a call that only a wildcard covers may draw or append.
	if on == library.Unknown || row.Names == "*" && row.Returns == library.Alike {
		in.changed(0)
	}
	if on == library.Unknown || on > library.Frame && row.Op == library.Output && on != library.Plotter {
		in.mayChange(receiver)
	}
}
