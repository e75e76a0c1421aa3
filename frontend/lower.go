package frontend

// context is what encloses a token, as far as lowering depends on it.
type context uint8

const (
	inStatement  context = iota
	inExpression         // ends at "=" and at "as"
	inRaise              // ends at the comma of Python 2's raise E, message
	inPattern            // ends at its guard
	inParams
	inLambda // before its colon
	inArguments
	inSubscript
	inDisplay
	inYield
	inBraces
)

// form is a kind of fragment, with the text around it that makes it a whole statement.
type form struct {
	prefix, suffix string
	context        context
}

var (
	statementForm  = form{"", "", inStatement}
	expressionForm = form{"", "", inExpression}
	raiseForm      = form{"", "", inRaise}
	patternForm    = form{"", "", inPattern}
	conditionForm  = form{"if ", ":pass", inExpression}
	forForm        = form{"for ", ":pass", inExpression}
	withForm       = form{"with ", ":pass", inStatement}
	paramsForm     = form{"def x(", "):pass", inParams}
	basesForm      = form{"class x(", "):pass", inArguments}
)

// standIn replaces every name and literal.
const standIn = "x"

// lowering rewrites a fragment of a logical line as its shape: Python 3.4 with the same structure.
// What it drops or replaces, the converter finds again in the tokens.
type lowering struct {
	*tokenizer
	shape    []byte
	contexts []context
	first    int // the index of the fragment's first token
	cursor   int // the index of the token being lowered
}

// lower writes the shape of the fragment that begins at a token. It stops at the token that ends
// the fragment, or at the one that makes the shape longer than limit, and leaves the cursor there.
func (l *lowering) lower(f form, first, limit int) {
	l.shape = append(l.shape[:0], f.prefix...)
	l.contexts = append(l.contexts[:0], f.context)
	l.first = first
	for l.cursor = first; !l.atEnd(); l.cursor++ {
		at := l.cursor
		if text := l.lowerToken(); text != "" {
			l.shape = append(append(l.shape, text...), ' ')
		}
		if len(l.shape) > limit {
			l.cursor = at
			return
		}
	}
	l.shape = append(append(l.shape, f.suffix...), '\n')
}

func (l *lowering) context() context { return l.contexts[len(l.contexts)-1] }

func (l *lowering) push(c context) { l.contexts = append(l.contexts, c) }

func (l *lowering) pop() context {
	c := l.context()
	l.contexts = l.contexts[:len(l.contexts)-1]
	return c
}

// kindAt returns the kind of a token near the cursor.
func (l *lowering) kindAt(distance int) kind { return l.tokens[l.cursor+distance].kind }

func (l *lowering) textAt(distance int) string { return l.text(l.tokens[l.cursor+distance].Span) }

func (l *lowering) afterOperand() bool {
	return l.cursor > l.first && l.kindAt(-1).endsOperand() && !l.isAwait(l.cursor-1)
}

func (l *lowering) startsItem() bool {
	return l.cursor == l.first || l.kindAt(-1) == ',' || l.kindAt(-1).isOpener()
}

func (l *lowering) startsParam() bool {
	return l.context() == inParams && l.startsItem() ||
		l.context() == inLambda && (l.startsItem() || l.textAt(-1) == "lambda")
}

func (l *lowering) atEnd() bool {
	k := l.kindAt(0)
	if k == lineStart || len(l.contexts) > 1 {
		return k == lineStart
	}
	switch c := l.context(); k {
	case ';', '!', ')', ']', '}', backtickClose:
		return true
	case ':':
		return c != inParams
	case '=':
		return c == inExpression
	case ',':
		return c == inRaise
	case keyword:
		return c == inExpression && l.textAt(0) == "as" || c == inPattern && l.textAt(0) == "if"
	}
	return false
}

// lowerToken returns the text for the token at the cursor, and moves over any others that it covers.
func (l *lowering) lowerToken() string {
	switch k := l.kindAt(0); k {
	case identifier:
		return l.lowerName()
	case number, singleton, magicLine:
		return standIn
	case plainString, fStringStart:
		return l.lowerStrings()
	case '.':
		return l.lowerDot()
	case '(', '[', '{', backtickOpen:
		return l.lowerOpener(k)
	case ')', ']', '}', backtickClose:
		return l.lowerCloser()
	case '*', doubleStar, '/':
		return l.lowerMarker(k)
	case keyword:
		return l.lowerKeyword()
	case '@':
		return "*"
	case augmented:
		return "+="
	case ':':
		if l.context() == inLambda {
			l.pop()
		}
	case ',':
		if len(l.contexts) == 1 && l.kindAt(1) == ')' && l.cursor > l.first {
			return "" // with (a, b,):
		}
	case operator:
		if l.textAt(0) == "<>" {
			return "!="
		}
	}
	return l.textAt(0)
}

// lowerName drops the prefixes that begin with a name: k=, v :=, await and async.
func (l *lowering) lowerName() string {
	switch next := l.kindAt(1); {
	case next == '=' && l.context() == inArguments && l.startsItem(), next == walrus && l.allowsWalrus():
		l.cursor++
		return ""
	case l.isAwait(l.cursor), next == keyword && l.textAt(0) == "async" && l.textAt(1) == "for":
		return ""
	}
	return standIn
}

func (l *lowering) allowsWalrus() bool {
	return l.startsItem() && l.context() != inStatement || l.textAt(-1) == "if"
}

// isAwait reports whether a token is the operator await, and not a name.
func (t *tokenizer) isAwait(index int) bool {
	if t.text(t.tokens[index].Span) != "await" || t.tokens[index].kind != identifier {
		return false
	}
	next := t.tokens[index+1].kind
	return (next.isAtom() || next.isOpener() || next == ellipsis) && t.tokens[index-1].kind != '.'
}

func (l *lowering) lowerStrings() string {
	for ; ; l.cursor++ {
		if l.kindAt(0) == fStringStart {
			l.cursor = int(l.tokens[l.cursor].link)
		}
		if !l.kindAt(1).isString() {
			return standIn
		}
	}
}

// lowerDot drops an attribute, unless only that makes its operand a valid target, as in f().a = 1.
func (l *lowering) lowerDot() string {
	if !l.afterOperand() || l.kindAt(1) != identifier || l.kindAt(-1) == ellipsis {
		return "."
	}
	needed := l.kindAt(-1).isCloser() && l.kindAt(2) != '(' && l.kindAt(2) != '['
	l.cursor++
	if needed {
		return "." + standIn
	}
	return ""
}

// lowerOpener writes parentheses that group as a list, which unlike them leaves a node in the tree.
func (l *lowering) lowerOpener(k kind) string {
	switch {
	case k == '{':
		l.push(inBraces)
		return "{"
	case k == '[' && l.afterOperand():
		l.push(inSubscript)
	case k != '(':
		l.push(inDisplay)
	case l.afterOperand(), l.textAt(-1) == "import":
		l.push(inArguments)
		return "("
	case l.startsParam(): // Python 2's def f((a, b))
		l.cursor = int(l.tokens[l.cursor].link)
		return standIn
	case l.textAt(1) == "yield":
		l.push(inYield)
		return "[("
	default:
		l.push(inDisplay)
	}
	return "["
}

func (l *lowering) lowerCloser() string {
	switch l.pop() {
	case inArguments:
		return ")"
	case inBraces:
		return "}"
	case inYield:
		return ")]"
	}
	return "]"
}

// lowerMarker drops the stars that unpack, and makes the markers among parameters plain ones.
func (l *lowering) lowerMarker(k kind) string {
	switch {
	case l.startsParam():
		if k == '/' || k == '*' && l.kindAt(1) != identifier {
			return standIn
		}
		return ""
	case k == '*' && l.allowsStar(), k == doubleStar && l.startsItem() && l.context() == inArguments:
		return ""
	case k == doubleStar && l.startsItem() && l.context() == inBraces:
		return standIn + ":"
	}
	return l.textAt(0)
}

func (l *lowering) allowsStar() bool {
	switch l.kindAt(-1) {
	case '=', augmented:
		return l.context() != inArguments
	case ':':
		return l.context() == inParams || l.cursor == l.first
	case keyword:
		return l.cursor == l.first || hasWord("as for in return yield", l.textAt(-1))
	}
	return l.startsItem()
}

func (l *lowering) lowerKeyword() string {
	word := l.textAt(0)
	switch {
	case word == "lambda":
		l.push(inLambda)
	case word == "as" && l.contexts[0] == inPattern:
		return "<" // binds less tightly than |
	}
	return word
}
