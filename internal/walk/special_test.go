//go:build unix

package walk

import (
	"errors"
	"os"
	"slices"
	"syscall"
	"testing"
)

func TestPipesAndLinks(t *testing.T) {
	enter(t, map[string]string{"a.py": ""})
	if err := errors.Join(
		syscall.Mkfifo("pipe.py", 0o600), syscall.Mkfifo(".gitignore", 0o600),
		os.Symlink("pipe.py", "to-pipe.py"), os.Symlink("a.py", "to-file.py"),
		os.Symlink("absent", "dangling.py"), os.Symlink(".", "loop"),
	); err != nil {
		t.Fatal(err)
	}
	if got := found(t, "."); !slices.Equal(got, []string{"a.py", "to-file.py"}) {
		t.Errorf("got %v", got)
	}
}
