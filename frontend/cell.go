package frontend

import "strings"

// The magics that IPython runs without a percent sign in a cell of one line.
const (
	automagics = shellMagics + " " + bareMagics + " alias autoreload bookmark cls config debug echo edit env history " +
		"less load load_ext logstart man matplotlib more notebook pdb pinfo precision prun psearch pycat " +
		"pylab reload_ext reset run save set_env store sx system tb time timeit uv xdel xmode"
	// These are commands even where Python could read the line, as with ls -la.
	shellMagics = "cat conda cp mamba micromamba mkdir mv pip rm rmdir"
	// These are commands even on their own.
	bareMagics = "cd clear ll ls lsmagic pwd who who_ls whos"
)

// parseCell reads source[start:] with the rules that IPython applies to a cell as a whole.
func parseCell(source string, start int, outer scope) ([]Stmt, *SyntaxError) {
	code := strings.TrimLeft(source[start:], whitespace)
	first := len(source) - len(code)
	code = strings.TrimRight(code, whitespace)
	body, err := parseCode(source, start, outer)
	if t, ok := wholeCommand(code, err == nil); ok {
		t.Span = spanOf(first, first+len(code))
		err = catch(func() { body = magicStatements(source, t, outer) })
	} else if err != nil || strings.HasPrefix(code, "In [") { // In [1]: x is also an annotation
		if stripped, ok := withoutPrompts(source, start); ok {
			return stripped.parse(outer)
		}
	}
	return body, err
}

// wholeCommand returns the kind of token that a cell is, if it is a command that the tokenizer cannot know.
func wholeCommand(code string, isPython bool) (token, bool) {
	if !isPython && strings.HasPrefix(code, "%sql ") {
		return token{kind: magicCell}, true // Databricks' query goes on in the lines below
	}
	end := nameEnd(code, 0)
	if end == 0 || end < len(code) && !isBlank(code[end]) {
		return token{}, false
	}
	name, args := code[:end], code[skipBlanks(code, end):]
	var automagic bool
	switch {
	case strings.HasPrefix(args, "="), strings.HasPrefix(args, ","), lineEnd(code, 0) < len(code):
	case !isPython:
		automagic = hasWord(automagics, name)
	case args == "":
		automagic = hasWord(bareMagics, name)
	default:
		isOperand := len(args) > 1 && strings.Contains("-/.", args[:1]) && !isBlank(args[1]) && args[1] != '='
		automagic = isOperand && (hasWord(shellMagics, name) || hasWord(bareMagics, name))
	}
	return token{kind: magicLine}, automagic
}

// withoutPrompts removes the prompts of a pasted session, and reports whether this is one.
func withoutPrompts(source string, start int) (stripped excerpt, pasted bool) {
	for start < len(source) {
		end := skipNewline(source, lineEnd(source, start))
		length, opens := promptLength(source[start:end])
		pasted = pasted || opens
		for i := start + length; i < end; i++ {
			stripped.add(source[i:i+1], spanOf(i, i+1))
		}
		start = end
	}
	return stripped, pasted
}

// promptLength measures the prompt that begins a line. Three bare dots alone do not make a session.
func promptLength(line string) (length int, opens bool) {
	rest := strings.TrimLeft(line, blanks)
	switch {
	case strings.HasPrefix(rest, ">>>"):
		rest, opens = rest[len(">>>"):], true
	case strings.HasPrefix(rest, "..."):
		rest, opens = strings.CutPrefix(strings.TrimLeft(rest, "."), ":")
	case strings.HasPrefix(rest, "In ["):
		if rest, opens = strings.CutPrefix(rest[digitsEnd(rest, len("In ["), 10):], "]:"); !opens {
			return 0, false
		}
	default:
		return 0, false
	}
	return len(line) - len(strings.TrimPrefix(rest, " ")), opens
}
