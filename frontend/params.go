package frontend

import "github.com/go-python/gpython/ast"

// signature parses and converts the parameters between two brackets.
func (p *parser) signature(opener, closer kind, convert func(*ast.Arguments)) {
	p.expect(opener)
	convert(fragment[*ast.FunctionDef](p, paramsForm).Args)
	p.expect(closer)
}

// param converts one parameter after its stars, and takes its default from the front of defaults.
func (p *parser) param(node *ast.Arg, defaults *[]ast.Expr) Param {
	start := p.peek().Start
	var param Param
	if p.at('(') { // Python 2's tuple
		p.index = int(p.peek().link) + 1
	} else {
		param.Name = p.name()
	}
	param.Annotation = p.exprAfter(node.Annotation)
	param.Span = p.since(start)
	if p.at('=') && len(*defaults) > 0 {
		param.Default = p.exprAfter((*defaults)[0])
		*defaults = (*defaults)[1:]
	}
	return param
}

// params converts a list in which lowering has made every parameter, and each of / and *, a plain one.
//
// A tuple among them, as Python 2 allows, is a parameter without a name. The names in it are
// keyword-only parameters, so that they are defined and take no argument's place.
func (p *parser) params(node *ast.Arguments) []Param {
	params := make([]Param, 0, len(node.Args))
	var unpacked []Param
	kind, defaults, needsDefault := Positional, node.Defaults, false
	for _, arg := range node.Args {
		if kind == ExtraKeywords {
			p.failHere("arguments cannot follow var-keyword argument")
		}
		switch {
		case p.accept('/'):
			for i := range params {
				params[i].Kind = PositionalOnly
			}
		case kind == Positional && p.accept('*'):
			if kind = KeywordOnly; p.at(identifier) {
				params = append(params, p.param(arg, &defaults).as(ExtraPositional))
			}
		default:
			if p.accept(doubleStar) {
				kind = ExtraKeywords
			}
			unpacked = p.appendTupleNames(unpacked)
			param := p.param(arg, &defaults).as(kind)
			if kind == Positional && needsDefault && param.Default == nil {
				fail(param.Span, "parameter without a default follows parameter with a default")
			}
			needsDefault = param.Default != nil
			params = append(params, param)
		}
		p.accept(',')
	}
	return append(params, unpacked...)
}

func (param Param) as(kind ParamKind) Param {
	param.Kind = kind
	return param
}

func (p *parser) appendTupleNames(params []Param) []Param {
	if !p.at('(') {
		return params
	}
	for _, t := range p.tokens[p.index:p.peek().link] {
		if t.kind == identifier {
			params = append(params, Param{Span: t.Span, Kind: KeywordOnly, Name: p.text(t.Span)})
		} else if t.kind != '(' && t.kind != ')' && t.kind != ',' {
			fail(t.Span, invalidSyntax)
		}
	}
	return params
}

// typeParams converts [T: bound = default, *Ts, **P], if that comes next. It has the grammar of a signature.
func (p *parser) typeParams() (params []TypeParam) {
	if !p.at('[') {
		return nil
	}
	p.signature('[', ']', func(node *ast.Arguments) {
		defaults := node.Defaults
		for _, arg := range node.Args {
			start, stars := p.peek().Start, 0
			if p.at('*') || p.at(doubleStar) {
				stars = len(p.operator())
			}
			param := p.param(arg, &defaults)
			params = append(params, TypeParam{
				Span: p.since(start), Stars: stars, Name: param.Name, Bound: param.Annotation, Default: param.Default,
			})
			p.accept(',')
		}
	})
	return params
}
