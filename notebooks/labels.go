package notebooks

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Labels returns the strings in the cell's result, if that is an Index, an array or a list of nothing else.
func (o Outputs) Labels() (Shown, bool) {
	opening, rest, _ := strings.Cut(o.ResultText(), "[")
	var read func(string) (name, rest string, ok bool)
	switch opening {
	case "", "array(":
		read = cutPythonString
	case "Index(", "<StringArray>\n", "<ArrowStringArray>\n":
		read = cutPandasString
	default:
		return Shown{}, false
	}
	var shown Shown
	for {
		if rest = strings.TrimLeft(rest, ", \n"); strings.HasPrefix(rest, "]") {
			break
		}
		if behind, isGap := strings.CutPrefix(rest, "..."); isGap {
			shown.Cut, rest = true, behind
			continue
		}
		name, behind, ok := read(rest)
		if !ok {
			return Shown{}, false
		}
		shown.add(name, "")
		rest = behind
	}
	if shown.Columns == nil || opening == "" && rest != "]" {
		return Shown{}, false
	}
	return shown, true
}

// cutPythonString reads what repr makes of a string. The name is empty if it is in doubt.
func cutPythonString(text string) (name, rest string, ok bool) {
	rest, isUnicode := strings.CutPrefix(text, "u")
	if rest == "" || rest[0] != '\'' && rest[0] != '"' {
		return "", "", false
	}
	quote, rest := rest[0], rest[1:]
	var decoded []byte
	inDoubt := false
	for rest != "" && rest[0] != quote {
		char, isWhole, behind, err := strconv.UnquoteChar(rest, quote)
		if err != nil {
			return "", "", false
		}
		// `\xc3` is a character in Python 3, and a byte of one in Python 2.
		inDoubt = inDoubt || char >= utf8.RuneSelf && !isWhole && !isUnicode
		decoded, rest = utf8.AppendRune(decoded, char), behind
	}
	if rest == "" {
		return "", "", false
	}
	if inDoubt {
		decoded = nil
	}
	return string(decoded), rest[1:], true
}

// cutPandasString reads a string as pandas shows it: it escapes no quote, so only what follows one can end the string.
func cutPandasString(text string) (name, rest string, ok bool) {
	text, isUnicode := strings.CutPrefix(text, "u")
	if text, ok = strings.CutPrefix(text, "'"); !ok {
		return "", "", false
	}
	for at := 0; at < len(text) && text[at] != '\n'; at++ {
		if text[at] == '\'' && endsItem(text[at+1:]) {
			if name = text[:at]; isUnicode && strings.Contains(name, `\`) { // Python 2 may have escaped more
				name = ""
			}
			return name, text[at+1:], !strings.Contains(name, "', ")
		}
	}
	return "", "", false
}

func endsItem(rest string) bool {
	rest, more := strings.CutPrefix(rest, ",")
	starts := []string{"],", "])", "]\n"}
	if more {
		rest, starts = strings.TrimLeft(rest, " \n"), []string{"'", "u'", "..."}
	}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(rest, start) })
}
