package frontend

import (
	"slices"
	"testing"
	"unicode/utf8"
)

func TestClasses(t *testing.T) {
	const letters = ".ksn#" // by class
	for _, example := range [][2]string{
		{"", ""},
		{"if x is None: 1.5", "kk...kk.kkkk..nnn"},
		{"a = '#' # 'b'", "....sss.#####"},
		{"f'a{b + 1}c'", "sss.....n.ss"},
		{"'''a\nif'''", "ssssssssss"},
		{"é = 'é'", ".....ssss"},
		{"!echo if 1\nif", "...........kk"},
		{"%%bash\nif 1", "..........."},
		{"1 $ 2\nif", "n...n.kk"},
		{"f(1, # open", "..n..######"},
	} {
		var got []byte
		for _, class := range Classes(example[0]) {
			got = append(got, letters[class])
		}
		if string(got) != example[1] {
			t.Errorf("%q: got %s, want %s", example[0], got, example[1])
		}
	}
}

// FuzzClasses checks what a report needs in order to cut code wherever the class changes.
func FuzzClasses(f *testing.F) {
	for _, e := range slices.Concat(layoutExamples, python2Examples, errorExamples, magicExamples) {
		f.Add(unmark(e.source))
	}
	f.Fuzz(func(t *testing.T, source string) {
		classes := Classes(source)
		if len(classes) != len(source) {
			t.Fatalf("%d classes for %q", len(classes), source)
		}
		if !utf8.ValidString(source) {
			return
		}
		for i := 1; i < len(source); i++ {
			if classes[i] != classes[i-1] && !utf8.RuneStart(source[i]) {
				t.Fatalf("the class changes inside a character, at %d in %q", i, source)
			}
		}
	})
}
