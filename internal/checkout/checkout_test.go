package checkout

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPath(t *testing.T) {
	top := t.TempDir()
	for _, folder := range []string{"repo/.git", "repo/a/b", "repo/module/.git", "plain", "export/a"} {
		if err := os.MkdirAll(filepath.Join(top, folder), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(filepath.Join(top, "repo/a/b"), filepath.Join(top, "link")); err != nil {
		t.Skip(err)
	}
	t.Setenv("GITHUB_WORKSPACE", filepath.Join(top, "export"))
	t.Setenv("CI_PROJECT_DIR", "")
	for _, test := range []struct{ from, file, want string }{
		{"repo", "a/x.py", "a/x.py"},
		{"repo/a", "b/x.py", "a/b/x.py"},
		{"repo/a", "../x.py", "x.py"},
		{"repo/a", "gone/x.py", "a/gone/x.py"},
		{"repo", "module/x.py", "module/x.py"},
		{".", "repo/a/x.py", "a/x.py"},
		{"plain", filepath.Join(top, "repo/a/x.py"), "a/x.py"},
		{"link", "../x.py", "a/x.py"},
		{".", "link/x.py", "a/b/x.py"},
		{"export/a", "x.py", "a/x.py"},
		{"repo", "../plain/x.py", "../plain/x.py"},
	} {
		t.Chdir(filepath.Join(top, test.from))
		if got := Path(test.file); got != test.want {
			t.Errorf("%s from %s: got %s, want %s", test.file, test.from, got, test.want)
		}
	}
}
