package notebooks

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// WrongDownload recognises what users get in place of the file that they meant to fetch.
func WrongDownload(data []byte) error {
	data = bytes.TrimLeft(data, " \t\r\n")
	head := strings.ToLower(string(data[:min(len(data), 32)]))
	switch {
	case strings.HasPrefix(head, "<!doctype html"), strings.HasPrefix(head, "<html"):
		return errors.New("a saved HTML page; download the raw file instead")
	case strings.HasPrefix(head, "version https://git-lfs"):
		return errors.New("a Git LFS pointer; fetch the file with `git lfs pull`")
	}
	return nil
}

// encodingError points at the first byte that is not UTF-8.
func encodingError(data []byte) error {
	for at := 0; utf8.FullRune(data[at:]); {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size == 1 {
			return fmt.Errorf("not UTF-8: byte 0x%02X at line %d; save the file as UTF-8", data[at], lineAt(data, at))
		}
		at += size
	}
	return cutOff(data)
}

func cutOff(data []byte) error {
	return fmt.Errorf("cut off: the file ends too early, at line %d", lineAt(data, max(0, len(data)-1)))
}

// mergeConflict returns an error if Git has left its markers in data.
func mergeConflict(data []byte) error {
	start := indexLine(data, "<<<<<<< ")
	if start < 0 || indexLine(data[start:], ">>>>>>> ") < 0 {
		return nil
	}
	return fmt.Errorf("merge conflict markers at line %d", lineAt(data, start))
}

// indexLine returns the offset of the first line that starts with prefix, or -1.
func indexLine(data []byte, prefix string) int {
	at := 0
	for line := range bytes.Lines(data) {
		if bytes.HasPrefix(line, []byte(prefix)) {
			return at
		}
		at += len(line)
	}
	return -1
}
