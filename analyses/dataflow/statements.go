package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

// execute runs one step of a block.
func (in *interpreter) execute(step frontend.Node) {
	switch s := step.(type) {
	case *frontend.ExprStmt:
		if step != in.last {
			in.evalResult(s.Value, "")
		} else {
			in.displayed = in.show(in.eval(s.Value))
		}
	case *frontend.Assign:
		in.executeAssign(s)
	case *frontend.AugAssign:
		in.augment(s)
	case *frontend.Delete:
		for _, target := range s.Targets {
			in.delete(target)
		}
	case *frontend.Return:
		if v := in.evalOrNone(s.Value); in.function != nil {
			in.state.store.Set(in.result, v)
		}
	case *frontend.Raise:
		in.escape(in.evalOrNone(s.Value))
		in.emit(library.Output, library.Inert).Name = "raise"
	case *frontend.Assert:
		test := in.nodeOf(in.evalTest(s.Test))
		in.at(s)
		in.emit(library.Output, library.Inert, test).Name = "assert"
		if s.Message != nil {
			in.mention(s.Message)
		}
	case *frontend.Import:
		in.importing(func() { in.importModules(s) })
	case *frontend.ImportFrom:
		in.importing(func() { in.importFrom(s) })
	case *frontend.Global:
		for _, name := range s.Names {
			in.declare(name, s.Nonlocal)
		}
	case *frontend.With:
		for _, item := range s.Items {
			v := in.eval(item.Context)
			in.shelter(s, v)
			if in.escape(v); item.Target != nil {
				in.assign(item.Target, v)
			}
		}
	case *frontend.Handler:
		if in.skip(s.Type); s.Name != "" {
			in.set(in.scope, s.Name, in.inert)
		}
	case *frontend.TypeAlias:
		in.assign(s.Name, in.inert)
	case *frontend.FunctionDef:
		in.defineFunction(s)
	case *frontend.ClassDef:
		in.defineClass(s)
	}
}

func (in *interpreter) executeAssign(s *frontend.Assign) {
	if in.skip(s.Annotation); s.Value == nil {
		return
	}
	var v value
	if name := resultName(s.Targets[0]); name != "" && len(s.Targets) == 1 {
		v = in.evalResult(s.Value, name)
	} else {
		v = in.eval(s.Value)
	}
	for _, target := range s.Targets {
		if targets, ok := target.(*frontend.Collection); ok {
			in.at(s)
			in.foreseeUnpacking(targets, s.Value, v)
		}
		in.assign(target, v)
	}
}

func (in *interpreter) assign(target frontend.Expr, v value) {
	in.observe(target, v)
	switch t := target.(type) {
	case *frontend.Name:
		in.set(in.scope, t.ID, v)
	case *frontend.Attribute:
		owner := in.eval(t.Value)
		in.at(t)
		if in.classOf(owner) == exact.None {
			in.lacks(t, owner)
		}
		in.setAttribute(owner, t.Name, v)
	case *frontend.Subscript:
		owner, key := in.eval(t.Value), in.eval(t.Index)
		in.at(t)
		in.foreseeSetItem(t, owner, key)
		in.setItem(owner, key, v)
	case *frontend.Starred:
		in.assign(t.Value, v)
	case *frontend.Collection:
		in.unpack(t.Items, v)
	}
}

func (in *interpreter) unpack(targets []frontend.Expr, v value) {
	items, known := in.items(v)
	star := slices.IndexFunc(targets, func(t frontend.Expr) bool { _, ok := t.(*frontend.Starred); return ok })
	if extra := len(items) - len(targets) + 1; known && star >= 0 && extra >= 0 {
		rest := in.newContainer(frontend.List, &contents{items: items[star : star+extra]})
		items = slices.Concat(items[:star], []value{rest}, items[star+extra:])
	}
	for i, target := range targets {
		if known && len(items) == len(targets) {
			in.assign(target, items[i])
		} else {
			member := in.confirm(in.foreseeMember(v, i, len(targets), star), in.member(v, i))
			if pair, ok := v.(*object); ok && i == 1 && len(targets) == 2 {
				in.layUnpacked(in.nodeOf(member), in.node(pair))
			}
			in.assign(target, member)
		}
	}
}

// member returns what unpacking v gives at a position, when v's items are not known.
func (in *interpreter) member(v value, position int) value {
	o, ok := v.(*object)
	if !ok {
		return in.element(v)
	}
	switch n := in.node(o); n.Type {
	case library.Inert:
		return o
	case library.Bunch, library.Batches:
		part := in.derive(library.Map, n).with(library.Mixes).as(library.Array)
		if position == 0 {
			layMember("data", part, n)
		}
		return in.newObject(part)
	case library.Unknown:
		return in.newObject(in.emit(library.Opaque, library.Unknown, n))
	}
	return in.getItem(v, integer(position))
}

func (in *interpreter) augment(s *frontend.AugAssign) {
	old, operand := in.eval(s.Target), in.eval(s.Value)
	in.at(s)
	in.foreseeOperator(exact.Operator, s.Op+"=", s.Target, s.Value, old, operand)
	if list, ok := old.(*container); ok && list.kind == frontend.List && s.Op == "+" {
		in.noteWrite(list.at, Grows)
		in.extend(list, operand)
		return
	}
	result := in.binary(s.Op, old, operand)
	if _, isName := s.Target.(*frontend.Name); isName && in.typeOf(old) >= library.Array {
		in.update(old.(*object), in.nodeOf(result))
		return
	}
	in.mayChange(old)
	in.doubt(old, 0, lent)
	in.assign(s.Target, result)
}

func (in *interpreter) delete(target frontend.Expr) {
	switch t := target.(type) {
	case *frontend.Name:
		if t.Start < t.End { // it is not the end of a handler
			in.requireBound(t)
		}
		in.set(in.scope, t.ID, nil)
	case *frontend.Collection:
		for _, item := range t.Items {
			in.delete(item)
		}
	case *frontend.Subscript:
		owner, key := in.eval(t.Value), in.eval(t.Index)
		in.at(t)
		if _, isData := owner.(*object); !isData || in.typeOf(owner) >= library.Unknown {
			in.callMethod(owner, "pop", positional(key))
		}
	}
}

// match binds the names of a case, and returns whether it is taken.
func (in *interpreter) match(arm *frontend.Case, subject value) value {
	taken := in.bindPattern(arm.Pattern, subject)
	if truth, known := in.outcome(taken); arm.Guard == nil || known && !truth {
		return taken
	}
	return in.logical("and", taken, []frontend.Expr{arm.Guard})
}

func (in *interpreter) bindPattern(p *frontend.Pattern, subject value) value {
	if p.Name != "" {
		in.set(in.scope, p.Name, subject)
	}
	switch {
	case p.Kind == frontend.MatchValue:
		return in.compare("==", subject, in.eval(p.Value))
	case p.Kind == frontend.MatchAs && len(p.Patterns) == 0:
		return yes
	}
	for _, inner := range p.Patterns {
		if p.Kind == frontend.MatchAs || p.Kind == frontend.MatchOr {
			in.bindPattern(inner, subject)
		} else {
			in.bindPattern(inner, in.opaque("match", positional(subject)))
		}
	}
	return in.newObject(in.derive(library.Describe, in.nodeOf(subject)).as(library.Number))
}
