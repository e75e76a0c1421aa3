package cli

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"

	"nbcheck/internal/check"
	"nbcheck/notebooks"
)

// shard is the value of --shard. The zero value holds all files.
type shard struct{ index, count uint64 }

func (s *shard) Type() string { return "I/N" }

func (s *shard) String() string {
	if s.count == 0 {
		return ""
	}
	return fmt.Sprint(s.index, "/", s.count)
}

func (s *shard) Set(text string) error {
	if _, err := fmt.Sscanf(text, "%d/%d", &s.index, &s.count); err != nil || s.String() != text || s.index < 1 || s.index > s.count {
		return errors.New("write I/N, with I from 1 to N, such as 2/4")
	}
	return nil
}

// of keeps the shard's own paths. Each has its shard by itself, so machines agree even if they see other files beside it.
func (s *shard) of(paths iter.Seq2[string, error]) iter.Seq2[string, error] {
	if s.count == 0 {
		return paths
	}
	return func(yield func(string, error) bool) {
		for path, err := range paths {
			sum := sha256.Sum256([]byte(filepath.ToSlash(path)))
			if binary.BigEndian.Uint64(sum[:])%s.count == s.index-1 && !yield(path, err) {
				return
			}
		}
	}
}

// checkStream checks what a reader holds as if it were the file of that name.
func checkStream(checker *check.Checker, in io.Reader, name string) []*check.Result {
	data, err := io.ReadAll(io.LimitReader(in, notebooks.MaxFileSize+1)) // even if it is excluded, lest the writer fail
	result := checker.File(name, func(name string) (*notebooks.Notebook, error) {
		if err != nil {
			return nil, err
		}
		return notebooks.Parse(name, data)
	})
	return []*check.Result{&result}
}

// withoutExcluded drops the files that a configuration excludes. One that the user has named is shown as skipped.
func withoutExcluded(results []*check.Result, named []string) []*check.Result {
	isNamed := map[string]bool{}
	for _, path := range named {
		isNamed[path], isNamed[filepath.Clean(path)] = true, true
	}
	return slices.DeleteFunc(results, func(result *check.Result) bool {
		if result.Status == check.Excluded && isNamed[result.Path] {
			result.Status = check.Skipped
		}
		return result.Status == check.Excluded
	})
}
