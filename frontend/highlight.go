package frontend

// Class is what a byte of code is part of, as far as colouring it goes.
type Class uint8

// The classes. Names and punctuation are plain.
const (
	PlainClass Class = iota
	KeywordClass
	StringClass
	NumberClass
	CommentClass
)

// Classes returns the class of each byte of a cell. In a broken cell, it goes on after each error.
func Classes(source string) []Class {
	classes := make([]Class, len(source))
	paint := func(span Span, class Class) {
		for i := span.Start; i < span.End; i++ {
			classes[i] = class
		}
	}
	var t tokenizer
	for start := codeStart(source); start < len(source); start = t.offset + 1 {
		_ = catch(func() { t.tokenize(source, start) })
		for _, token := range t.tokens {
			paint(token.Span, token.kind.class())
		}
		for _, comment := range t.comments {
			paint(comment, CommentClass)
		}
	}
	return classes
}

func (k kind) class() Class {
	switch k {
	case keyword, singleton:
		return KeywordClass
	case plainString, fStringStart, fStringText, fStringEnd:
		return StringClass
	case number:
		return NumberClass
	}
	return PlainClass
}
