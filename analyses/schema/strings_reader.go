package schema

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	decimalDigits = "0123456789"
	maxBrackets   = 100 // inside one another
)

// expressionReader collects the names in the part of Python's expressions that queries and formulas share.
// Precedence has no bearing on names, so it is ignored. The first failure sticks, and moves the reader to the end.
type expressionReader struct {
	text     string
	at       int
	formula  bool
	inCode   bool // inside a call or square brackets, where a formula's operators are Python's again
	brackets int
	failed   bool

	reads     []Mention
	variables []string
}

func (r *expressionReader) fail() { r.failed, r.at = true, len(r.text) }

// rest moves over white space and returns all that follows.
func (r *expressionReader) rest() string {
	rest := strings.TrimLeft(r.text[r.at:], " \t\n")
	r.at = len(r.text) - len(rest)
	return rest
}

func (r *expressionReader) atEnd() bool { return r.rest() == "" }

func (r *expressionReader) sees(symbol string) bool { return strings.HasPrefix(r.rest(), symbol) }

// accept moves over the first of some symbols or keywords that comes next.
func (r *expressionReader) accept(tokens ...string) bool {
	for _, token := range tokens {
		if r.sees(token) && (!isKeyword(token) || r.nextWord() == token) {
			r.at += len(token)
			return true
		}
	}
	return false
}

func (r *expressionReader) expect(token string) {
	if !r.accept(token) {
		r.fail()
	}
}

func (r *expressionReader) nextWord() string {
	rest := r.rest()
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest, func(c rune) bool {
		return c == '_' || unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mn, unicode.Mc)
	}))]
}

func (r *expressionReader) seesNumber() bool {
	rest := strings.TrimPrefix(r.rest(), ".")
	return rest != "" && strings.Contains(decimalDigits, rest[:1])
}

// name reads an identifier, unless Python would normalise it to another.
func (r *expressionReader) name() Mention {
	word := r.nextWord()
	if word == "" || r.seesNumber() || isKeyword(word) || !norm.NFKC.IsNormalString(word) {
		r.fail()
		return Mention{}
	}
	r.at += len(word)
	return Mention{Name: word, Start: r.at - len(word), End: r.at}
}

func isKeyword(word string) bool {
	return slices.Contains([]string{
		"False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
		"elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda",
		"nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield",
	}, word)
}

// assignee moves over "name =" if that comes next, and returns the name.
func (r *expressionReader) assignee() string {
	ahead := *r
	name := ahead.name().Name
	if ahead.sees("==") || !ahead.accept("=") {
		return ""
	}
	*r = ahead
	return name
}

func (r *expressionReader) expression() {
	for more := true; more; more = r.operator() {
		for prefixed := true; prefixed; {
			prefixed = r.accept("-", "+", "~", "not")
		}
		r.atom()
		r.trailers()
	}
}

func (r *expressionReader) operator() bool {
	switch amongTerms := r.formula && !r.inCode; {
	case amongTerms && r.accept(":"):
		if r.seesNumber() { // an interaction with 0 drops the term
			r.fail()
		}
	case amongTerms && r.accept("-"):
		if !r.seesNumber() {
			r.fail()
		}
	case r.accept("not"):
		r.expect("in")
	default:
		return r.accept("**", "//", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "&", "|", "^", "and", "or", "in")
	}
	return true
}

func (r *expressionReader) atom() {
	switch {
	case r.accept("True", "False", "None"):
	case r.seesNumber():
		r.number()
	case r.accept("'", `"`, "r'", `r"`, "u'", `u"`):
		r.quoted()
	case r.accept("("):
		r.items(")", r.inCode, r.expression)
	case r.accept("["):
		r.items("]", true, r.expression)
	case !r.formula && r.accept("@"):
		r.variables = append(r.variables, r.name().Name)
	case !r.formula && r.accept("`"):
		r.quotedName()
	default:
		r.reference(r.name())
	}
}

func (r *expressionReader) reference(name Mention) {
	switch {
	case r.formula && name.Name == "Q" && r.accept("("):
		if !r.accept("'", `"`) {
			r.fail()
			return
		}
		r.quotedName()
		r.expect(")")
	case r.sees("("): // a function
	case r.formula && (r.inCode || r.sees(".")) && isFormulaBuiltin(name.Name):
	default:
		r.reads = append(r.reads, name)
	}
}

func (r *expressionReader) trailers() {
	for {
		switch {
		case r.accept("."):
			r.name()
		case r.accept("("):
			r.items(")", true, func() { r.assignee(); r.expression() })
		case r.accept("["):
			r.items("]", true, r.subscript)
		default:
			return
		}
	}
}

func (r *expressionReader) subscript() {
	for more := true; more; more = r.accept(":") {
		if !r.sees(":") && !r.sees("]") {
			r.expression()
		}
	}
}

// items reads from behind an opening bracket to behind its closer.
func (r *expressionReader) items(closer string, inCode bool, item func()) {
	if r.brackets++; r.brackets > maxBrackets {
		r.fail()
		return
	}
	outer := r.inCode
	r.inCode = inCode
	for more := true; more && !r.sees(closer); more = r.accept(",") {
		item()
	}
	r.expect(closer)
	r.brackets, r.inCode = r.brackets-1, outer
}

func (r *expressionReader) number() {
	rest := r.rest()
	size := len(rest) - len(strings.TrimLeft(rest, decimalDigits+"._eE"))
	if strings.HasSuffix(strings.ToLower(rest[:size]), "e") && size < len(rest) { // the exponent's sign
		size = len(rest) - len(strings.TrimLeft(rest[size+1:], decimalDigits))
	}
	r.at += size
	if _, err := strconv.ParseFloat(rest[:size], 64); err != nil {
		r.fail()
	}
}

// quoted reads from behind an opening quote to behind its closer, and returns what stands between them.
func (r *expressionReader) quoted() Mention {
	start, quote := r.at, r.text[r.at-1]
	for at := start; at < len(r.text) && r.text[at] != '\n'; at++ {
		switch r.text[at] {
		case '\\':
			at++
		case quote:
			r.at = at + 1
			return Mention{Name: r.text[start:at], Start: start, End: at}
		}
	}
	r.fail()
	return Mention{}
}

func (r *expressionReader) quotedName() {
	name := r.quoted()
	if name.Name == "" || strings.Contains(name.Name, `\`) {
		r.fail()
	}
	r.reads = append(r.reads, name)
}
