package frontend

// kind classifies a token. Punctuation that has no name below is its own byte.
type kind uint8

const (
	// lineStart opens each logical line, and so ends the one before. One more closes the cell.
	lineStart kind = iota
	identifier
	keyword
	singleton // None, True or False
	ellipsis
	number
	plainString
	fStringStart // the prefix and the quotes
	fStringText
	fStringEnd
	magicLine
	magicCell
	operator  // one that needs no kind of its own
	augmented // +=, @= and so on
	doubleStar
	walrus
	arrow
	backtickOpen
	backtickClose
)

// endOfCell is the indentation of the last lineStart: less than that of any block.
const endOfCell = -1

type token struct {
	Span
	kind kind
	// link is the indentation of a lineStart, or the index of the token that closes a bracket or an f-string.
	link int32
}

func (k kind) isString() bool { return k == plainString || k == fStringStart }

func (k kind) isCloser() bool { return k == ')' || k == ']' || k == '}' || k == backtickClose }

func (k kind) isOpener() bool {
	return k == '(' || k == '[' || k == '{' || k == backtickOpen || k == fStringStart
}

// isAtom reports whether a token of this kind begins an operand that has no brackets.
func (k kind) isAtom() bool {
	return k == identifier || k == singleton || k == number || k.isString()
}

// endsOperand reports whether a bracket after this token is a call or a subscript.
func (k kind) endsOperand() bool {
	return k.isAtom() || k.isCloser() || k == fStringEnd || k == ellipsis
}

// wordKind leaves out async and await, which were names until Python 3.7: what follows them decides.
func wordKind(word string) kind {
	switch word {
	case "None", "True", "False":
		return singleton
	case "and", "as", "assert", "break", "class", "continue", "def", "del", "elif", "else", "except",
		"finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or",
		"pass", "raise", "return", "try", "while", "with", "yield":
		return keyword
	}
	return identifier
}

// operatorAt returns the kind and the length of the operator that begins text, or a length of 0.
func operatorAt(text string) (kind, int) {
	first, second := text[0], byteAt(text, 1)
	switch first {
	case ',', ';':
		return kind(first), 1
	case '~':
		return operator, 1
	case '.':
		if second == '.' && byteAt(text, 2) == '.' {
			return ellipsis, 3
		}
		return '.', 1
	case ':':
		if second == '=' {
			return walrus, 2
		}
		return ':', 1
	case '=', '!':
		if second == '=' {
			return operator, 2
		}
		return kind(first), 1
	case '+', '-', '*', '/', '%', '@', '&', '|', '^', '<', '>':
		return arithmeticAt(first, second, byteAt(text, 2))
	}
	return operator, 0
}

func arithmeticAt(first, second, third byte) (kind, int) {
	angle := first == '<' || first == '>'
	doubled := first == second && (angle || first == '*' || first == '/')
	switch {
	case doubled && third == '=':
		return augmented, 3
	case doubled && first == '*':
		return doubleStar, 2
	case doubled, angle && second == '=', first == '<' && second == '>':
		return operator, 2
	case second == '=':
		return augmented, 2
	case first == '-' && second == '>':
		return arrow, 2
	case first == '*', first == '/', first == '@':
		return kind(first), 1
	}
	return operator, 1
}
