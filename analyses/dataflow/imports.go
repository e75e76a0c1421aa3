package dataflow

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/cfg"
	"nbcheck/frontend"
)

func (s *symbol) child(name string) *symbol {
	c := s.children[name]
	if c == nil {
		c = &symbol{path: name, name: name}
		if s.path != "" {
			c.path = s.path + "." + name
		}
		if c.table = library.Package(c.path); c.table == nil {
			c.table = s.table
		}
		if c.custom = s.custom.Below(name); c.isDescribed() {
			c.table, c.name = c.custom.Table, c.custom.Name
		}
		if s.children == nil {
			s.children = map[string]*symbol{}
		}
		s.children[name] = c
	}
	return c
}

func (s *symbol) isDescribed() bool { return s.custom != nil && s.custom.Table != nil }

func (s *symbol) descendant(dotted string) *symbol {
	for name := range strings.SplitSeq(dotted, ".") {
		s = s.child(name)
	}
	return s
}

func (in *interpreter) importModules(s *frontend.Import) {
	for _, alias := range s.Names {
		stem, local := in.locate(alias.Name, 0)
		name, top := alias.Name, alias.As
		if top == "" {
			name, _, _ = strings.Cut(name, ".")
			top, stem = name, strings.TrimSuffix(stem, strings.ReplaceAll(alias.Name[len(name):], ".", "/"))
		}
		if local {
			in.set(in.scope, top, &deferred{resolve: func() value { return in.localModule(stem) }})
		} else {
			in.set(in.scope, top, in.symbols.descendant(name))
		}
	}
}

func (in *interpreter) importFrom(s *frontend.ImportFrom) {
	stem, local := in.locate(s.Module, s.Level)
	external := in.symbols.descendant(strings.Repeat("_.", s.Level) + s.Module)
	for _, alias := range s.Names {
		name := cmp.Or(alias.As, alias.Name)
		switch {
		case alias.Name == "*" && local:
			in.importAll(in.localModule(stem))
		case alias.Name == "*":
			in.importAll(external)
		case local:
			in.set(in.scope, name, &deferred{resolve: func() value { return in.attribute(in.localModule(stem), alias.Name) }})
		default:
			in.set(in.scope, name, external.child(alias.Name))
			// It may be a module in a folder that has no __init__.py.
			if inner, ok := in.locate(strings.TrimPrefix(s.Module+"."+alias.Name, "."), s.Level); ok {
				in.set(in.scope, name, &deferred{resolve: func() value { return in.localModule(inner) }})
			}
		}
	}
}

func (in *interpreter) importAll(from value) {
	switch from := from.(type) {
	case *symbol:
		if in.scope.module.stars = append(in.scope.module.stars, from); in.scope.cell != 0 {
			in.noteStar(from.path)
		}
	case *scope:
		for _, star := range from.module.stars {
			in.importAll(star)
		}
		for _, name := range slices.Sorted(maps.Keys(from.places)) {
			if described := in.described(from.module.stem, name); described != nil {
				in.set(in.scope, name, described)
			} else if v := in.state.store.Get(from.places[name]); v != nil && name != "__name__" {
				in.set(in.scope, name, v)
			}
		}
	}
}

// locate returns the path, less its suffix, of the local module that an import names.
func (in *interpreter) locate(name string, level int) (stem string, found bool) {
	folders := in.searchPath
	if level > 0 {
		folders = []string{path.Join(in.scope.module.folder, strings.Repeat("../", level-1))}
	} else if in.symbols.descendant(name).table != nil {
		return "", false
	}
	for _, folder := range folders {
		stem := path.Join(folder, strings.ReplaceAll(name, ".", "/"))
		if _, _, found := in.openModule(stem); found {
			return stem, true
		}
	}
	return "", false
}

func (in *interpreter) openModule(stem string) (body []frontend.Stmt, folder string, found bool) {
	if body, found = in.open(stem + ".py"); found {
		return body, path.Dir(stem), true
	}
	body, found = in.open(stem + "/__init__.py")
	return body, stem, found
}

// localModule runs a module, unless this path has done so. A folder without code is an empty module.
func (in *interpreter) localModule(stem string) *scope {
	if s := in.modules[stem]; s != nil && in.get(s, "__name__") != nil {
		return s
	}
	body, folder, _ := in.openModule(stem)
	in.untracked(func() {
		in.modules[stem] = in.newModule(path.Base(stem), folder)
		in.modules[stem].module.stem = stem
		in.runIn(in.modules[stem], body)
	})
	return in.modules[stem]
}

// described returns what a team's description puts in the place of a name in a local module, or nil.
func (in *interpreter) described(stem, name string) *symbol {
	for more := in.program.Custom != nil; more; _, stem, more = strings.Cut(stem, "/") { // any folder may be on the search path
		if s := in.symbols.descendant(strings.ReplaceAll(stem, "/", ".")).child(name); s.isDescribed() {
			return s
		}
	}
	return nil
}

func (in *interpreter) moduleAttribute(s *scope, name string) value {
	if described := in.described(s.module.stem, name); described != nil {
		return described
	}
	if v := in.get(s, name); v != nil {
		return v
	}
	inner := path.Join(s.module.folder, name)
	if _, _, found := in.openModule(inner); found || len(s.places) == 1 {
		return in.localModule(inner)
	}
	return nil
}

func (in *interpreter) open(file string) ([]frontend.Stmt, bool) {
	if in.program.Open == nil || in.depth >= maxCallDepth {
		return nil, false
	}
	return in.program.Open(file)
}

// runIn runs top-level code in a scope of its own.
func (in *interpreter) runIn(s *scope, body []frontend.Stmt) {
	outer, place := in.frame, in.place
	in.frame = &frame{scope: s}
	in.depth++
	in.run(cfg.New(body))
	in.depth--
	in.frame, in.place = outer, place
}

func (in *interpreter) evalMagic(e *frontend.Magic) value {
	var read []*Node
	in.lenient++ // IPython leaves to the shell what it cannot evaluate
	for _, expression := range e.Reads {
		in.reach(in.eval(expression), maxNesting+1, func(n *Node) { read = append(read, n) })
	}
	in.lenient--
	if len(e.Body) > 0 { // it is run to be measured, so nothing in it is in vain
		in.trying++
		in.runIn(in.newScope(in.scope), e.Body)
		in.trying--
	} else if in.scope.cell != 0 && e.Name != "time" && e.Name != "capture" {
		code := in.graph.Sources[in.scope.cell][e.Start:e.End]
		if in.mentionWords(code); e.Name != "!" && e.Name != "?" && e.Name != "pip" && e.Name != "matplotlib" {
			in.graph.Quoted = append(in.graph.Quoted, code)
		}
	}
	in.at(e)
	for _, name := range e.Binds {
		in.assign(name, in.unknown("%"+e.Name))
	}
	switch e.Name {
	case "pylab":
		in.importAll(in.symbols.child("pylab"))
	case "run":
		in.runScript(e.Args)
	case "store":
		if strings.TrimSpace(e.Args) == "-r" {
			in.noteStar("")
		}
	case "load", "loadpy", "import_ipynb", "macro", "paste", "cpaste", "rerun", "edit":
		in.noteStar("")
	case "cd":
		in.moved = true
	}
	in.emit(library.Output, library.Inert, read...)
	return in.unknown("%" + e.Name)
}

func (in *interpreter) runScript(args string) {
	for word := range strings.FieldsSeq(args) {
		if strings.HasPrefix(word, "-") {
			continue
		}
		file := path.Clean(strings.TrimSuffix(strings.Trim(word, `"'`), ".py") + ".py")
		if body, ok := in.open(file); ok {
			script := in.newModule("__main__", path.Dir(file))
			in.runIn(script, body)
			in.importAll(script)
		} else {
			in.noteStar("")
		}
		in.graph.Partial = in.graph.Partial || strings.Contains(args, "-i") || !strings.Contains(args, ".py") // it sees the notebook's variables
		return
	}
	in.noteStar("") // Databricks takes the path from the next line
}
