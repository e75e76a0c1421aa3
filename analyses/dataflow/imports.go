package dataflow

import (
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
		if s.children == nil {
			s.children = map[string]*symbol{}
		}
		s.children[name] = c
	}
	return c
}

func (s *symbol) descendant(dotted string) *symbol {
	for name := range strings.SplitSeq(dotted, ".") {
		s = s.child(name)
	}
	return s
}

func (in *interpreter) importModules(s *frontend.Import) {
	for _, alias := range s.Names {
		imported := in.findModule(alias.Name, 0)
		if top, _, dotted := strings.Cut(alias.Name, "."); alias.As != "" {
			in.set(in.scope, alias.As, imported)
		} else if _, local := imported.(*scope); dotted && local {
			in.set(in.scope, top, in.folderModule(path.Join(in.searchPath[0], top)))
		} else {
			in.set(in.scope, top, in.findModule(top, 0))
		}
	}
}

func (in *interpreter) importFrom(s *frontend.ImportFrom) {
	from := in.findModule(s.Module, s.Level)
	for _, alias := range s.Names {
		if alias.Name == "*" {
			in.importAll(from)
			continue
		}
		var v value
		if library, ok := from.(*symbol); ok && library.table == nil { // it may be a folder without __init__.py
			if local, ok := in.findModule(strings.TrimPrefix(s.Module+"."+alias.Name, "."), s.Level).(*scope); ok {
				v = local
			}
		}
		if v == nil {
			v = in.attribute(from, alias.Name)
		}
		if alias.As == "" {
			alias.As = alias.Name
		}
		in.set(in.scope, alias.As, v)
	}
}

func (in *interpreter) importAll(from value) {
	stars := &in.scope.module.stars
	switch from := from.(type) {
	case *symbol:
		*stars = append(*stars, from)
	case *scope:
		*stars = append(*stars, from.module.stars...)
		for _, name := range slices.Sorted(maps.Keys(from.places)) {
			if v := in.get(from, name); v != nil && name != "__name__" {
				in.set(in.scope, name, v)
			}
		}
	}
}

// findModule returns a local module as its scope, or else a library as a symbol.
func (in *interpreter) findModule(name string, level int) value {
	external, folders := in.symbols.descendant(name), in.searchPath
	if level > 0 {
		external = &symbol{path: name}
		folders = []string{path.Join(in.scope.module.folder, strings.Repeat("../", level-1))}
	}
	if external.table == nil {
		for _, folder := range folders {
			if local := in.localModule(path.Join(folder, strings.ReplaceAll(name, ".", "/"))); local != nil {
				return local
			}
		}
	}
	return external
}

// localModule runs, once, the module whose path is stem plus a suffix. It returns nil if there is none.
func (in *interpreter) localModule(stem string) *scope {
	if known, tried := in.modules[stem]; tried {
		return known
	}
	in.modules[stem] = nil
	for _, file := range []string{stem + ".py", stem + "/__init__.py"} {
		if body, ok := in.open(file); ok {
			in.modules[stem] = in.newModule(path.Base(stem), path.Dir(file))
			in.runIn(in.modules[stem], body)
			break
		}
	}
	return in.modules[stem]
}

// folderModule returns the package in a folder, which need not have an __init__.py.
func (in *interpreter) folderModule(folder string) *scope {
	if local := in.localModule(folder); local != nil {
		return local
	}
	return in.newModule(path.Base(folder), folder)
}

func (in *interpreter) moduleAttribute(s *scope, name string) value {
	if v := in.get(s, name); v != nil {
		return v
	}
	if local := in.localModule(path.Join(s.module.folder, name)); local != nil {
		return local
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
	for _, expression := range e.Reads {
		read = in.gather(read, in.eval(expression))
	}
	if len(e.Body) > 0 {
		in.runIn(in.newScope(in.scope), e.Body)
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
		}
		return
	}
}
