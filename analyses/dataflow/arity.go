package dataflow

import (
	"slices"

	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

// foreseeBinding notes the crash of a call that does not fit the user's function. bound is 1 if it gets self as well.
func (in *interpreter) foreseeBinding(e *frontend.Call, f *function, bound int) {
	if f == nil || f.wrapped || f.cell == 0 || !isSpeltOut(e) {
		return
	}
	if fault, fails := misfit(f.params, len(e.Args)+bound, e.Keywords); fails {
		fault.Want, fault.Got = fault.Want-bound, fault.Got-bound
		fault.Culprits = []exact.Value{{Made: Place{f.cell, f.head}.Site(), Read: in.siteOf(e.Func)}}
		in.crash(fault)
	}
}

// misfit binds arguments to parameters as Python does.
func misfit(params []frontend.Param, given int, keywords []frontend.Keyword) (fault exact.Fault, fails bool) {
	has := func(kind frontend.ParamKind) bool {
		return slices.ContainsFunc(params, func(p frontend.Param) bool { return p.Kind == kind })
	}
	takes := func(p frontend.Param, k frontend.Keyword) bool {
		return p.Name == k.Name && (p.Kind == frontend.Positional || p.Kind == frontend.KeywordOnly)
	}
	positions := 0
	for positions < len(params) && params[positions].Kind <= frontend.Positional {
		positions++
	}
	for _, k := range keywords {
		switch i := slices.IndexFunc(params, func(p frontend.Param) bool { return takes(p, k) }); {
		case i < 0 && !has(frontend.ExtraKeywords):
			return exact.Fault{Problem: exact.UnknownKeyword, Name: k.Name}, true
		case 0 <= i && i < min(given, positions):
			return exact.Fault{Problem: exact.RepeatedArgument, Name: k.Name}, true
		}
	}
	if given > positions && !has(frontend.ExtraPositional) {
		return exact.Fault{Problem: exact.TooManyArguments, Want: positions, Got: given}, true
	}
	for _, p := range params[min(given, positions):] {
		if p.Default == nil && p.Kind != frontend.ExtraPositional && p.Kind != frontend.ExtraKeywords &&
			!slices.ContainsFunc(keywords, func(k frontend.Keyword) bool { return takes(p, k) }) {
			return exact.Fault{Problem: exact.MissingArgument, Name: p.Name}, true
		}
	}
	return exact.Fault{}, false
}

// peek returns a variable of s, or nil, and does not count that as a read.
func (in *interpreter) peek(s *scope, name string) value {
	if at, ok := s.places[name]; ok {
		return in.state.store.Get(at)
	}
	return nil
}

// certainMethod returns the plain method that an instance of c is certain to find under a name, or nil.
func (in *interpreter) certainMethod(c *class, name string) *function {
	for ; in.peek(c.scope, name) == nil; c = c.bases[0] {
		if c.foreign || len(c.bases) != 1 {
			return nil
		}
	}
	if f, ok := in.peek(c.scope, name).(*function); ok && f.decorator == "" && !c.magic {
		return f
	}
	return nil
}
