package frontend

import "strings"

// command is a magic, a shell escape or a help request, split into its parts.
type command struct {
	Span
	name string
	args Span // the rest of the first line
	cell bool // the lines under it are its body
}

// Databricks names a cell's language with one percent sign. With a query on its line, %sql is a line magic.
// The path of its %run may stand on the next line.
const databricksLanguages = "md r scala sh fs python"

func opensCellMagic(line string) bool {
	line = strings.TrimRight(line, blanks)
	if line[0] != '%' || isName(strings.TrimRight(strings.TrimLeft(line, "%"), "?")) && strings.HasSuffix(line, "?") {
		return false
	}
	return strings.HasPrefix(line, "%%") || line == "%sql" || line == "%run" || hasWord(databricksLanguages, line[1:nameEnd(line, 1)])
}

// splitCommand splits a token, or a line that IPython takes for a magic without its percent sign.
func splitCommand(source string, t token) command {
	source = source[:t.End]
	c := command{Span: t.Span, cell: t.kind == magicCell}
	start, end := int(t.Start), len(source)
	if c.cell {
		end = lineEnd(source, start)
	}
	line := strings.TrimRight(source[start:end], whitespace)
	rest := strings.TrimLeft(line, "%"+blanks)
	end = start + len(line)
	switch {
	case strings.Contains("!?,;/", line[:1]):
		c.name, start = line[:1], end-len(strings.TrimLeft(line, line[:1]))
	case strings.HasSuffix(line, "?") && (line[0] != '%' || !strings.ContainsAny(rest, blanks)):
		c.name, end = "?", start+len(strings.TrimRight(line, "?"))
	default:
		start = end - len(rest)
		c.name = rest[:wordEnd(rest, 0)]
		start += len(c.name)
	}
	c.args = spanOf(skipBlanks(source[:end], start), end)
	return c
}

// wordEnd returns the end of the shell word at i, in which quotes protect blanks.
func wordEnd(text string, i int) int {
	var quote byte
	for ; i < len(text) && (quote != 0 || !isBlank(text[i]) && !isNewline(text[i])); i++ {
		if text[i] == quote {
			quote = 0
		} else if quote == 0 && isQuote(text[i]) {
			quote = text[i]
		}
	}
	return i
}

// runner describes a magic that runs Python.
type runner struct {
	valued     string // the options that take a value
	codeInArgs bool   // Python follows the options
	ownScope   bool   // what the code binds is lost
}

func runnerOf(name string) (r runner, ok bool) {
	switch name {
	case "time", "python":
		return runner{codeInArgs: true}, true
	case "timeit":
		return runner{valued: "-n -r -p -v", codeInArgs: true, ownScope: true}, true
	case "prun":
		return runner{valued: "-l -s -T -D", codeInArgs: true}, true
	case "debug":
		return runner{valued: "-b --breakpoint", codeInArgs: true}, true
	case "lprun", "mprun":
		return runner{valued: "-f -m -D -T -u", codeInArgs: true}, true
	case "memit":
		return runner{valued: "-r -t -i", codeInArgs: true}, true
	case "capture", "snakeviz", "pyinstrument":
		return runner{}, true
	}
	return runner{}, false
}

// optionsEnd returns where the code begins in the arguments of a magic.
func (r runner) optionsEnd(source string, args Span) int {
	source = source[:args.End]
	i := int(args.Start)
	for byteAt(source, i) == '-' && (r.valued != "" || byteAt(source, i+1) == '-') {
		end := wordEnd(source, i)
		if hasWord(r.valued, source[i:end]) {
			end = wordEnd(source, skipBlanks(source, end))
		}
		i = skipBlanks(source, end)
	}
	return i
}

// magic converts the next token.
func (p *parser) magic() []Stmt {
	return magicStatements(p.source, *p.next(), p.scope)
}

// magicStatements gives a Magic, or the code that it runs in the notebook's own scope, or both.
func magicStatements(source string, t token, outer scope) []Stmt {
	if outer.wrappers++; outer.wrappers > maxWrappers {
		fail(t.Span, tooDeep)
	}
	c := splitCommand(source, t)
	magic := &Magic{Span: c.Span, Name: c.name, Args: joinLines(source[c.args.Start:c.args.End])}
	statements := []Stmt{&ExprStmt{Span: c.Span, Value: magic}}
	r, runs := runnerOf(c.name)
	// %%python, unlike Databricks' %python, starts another process.
	if !runs || strings.HasPrefix(source[c.Start:], "%%python") {
		magic.findNames(source, c, outer)
		return statements
	}
	options, code := c.code(source, r, outer)
	magic.findNames(source, options, outer)
	switch {
	case r.ownScope:
		magic.Body = code
	case len(magic.Binds) > 0:
		// The names are bound once the code has run, so the Magic comes last and covers only its own line.
		magic.End = c.args.End
		return append(code, &ExprStmt{Span: magic.Span, Value: magic})
	case len(code) > 0:
		return code
	}
	return statements
}

// code returns a command without its Python, and that Python.
func (c command) code(source string, r runner, outer scope) (options command, code []Stmt) {
	options = c
	if r.codeInArgs {
		start := r.optionsEnd(source, c.args)
		// An error here may be an option that was misread, so it only leaves the magic opaque.
		if code, _ = parseCode(source[:c.args.End], start, outer); code != nil {
			options.args.End = int32(start)
		}
	}
	if c.cell {
		body, err := parseCell(source[:c.End], lineEnd(source[:c.End], int(c.args.End)), outer)
		if err != nil {
			panic(err)
		}
		code = append(code, body...)
	}
	return options, code
}

// joinLines removes the backslashes that continue a command.
func joinLines(args string) string {
	for _, continuation := range [...]string{"\\\r\n", "\\\n"} {
		args = strings.ReplaceAll(args, continuation, " ")
	}
	return args
}

// valueOf makes the right side of an assignment from the statements of a magic.
func valueOf(span Span, statements []Stmt) Expr {
	if only, ok := statements[0].(*ExprStmt); ok && len(statements) == 1 {
		return only.Value
	}
	return &Magic{Span: span, Name: "time", Body: statements}
}
