package walk

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// enter makes a folder of the given files the working folder.
func enter(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func found(t *testing.T, paths ...string) (files []string) {
	for path, err := range Files(paths) {
		if err != nil {
			t.Error(path, err)
		}
		files = append(files, filepath.ToSlash(path))
	}
	slices.Sort(files)
	return files
}

func TestFiles(t *testing.T) {
	enter(t, map[string]string{
		".gitignore":             "*.py\n", // above the repository
		"repo/.git/info/exclude": "mine.py\n", "repo/.gitignore": "/work/old.py\nout/\n",
		"repo/work/A.IPYNB": "", "repo/work/b.py": "", "repo/work/old.py": "", "repo/work/mine.py": "",
		"repo/work/._b.py": "", "repo/work/notes.txt": "", "repo/work/.ipynb_checkpoints/c.ipynb": "",
		"repo/env/pyvenv.cfg": "", "repo/env/d.py": "", "repo/out/e.py": "",
		"repo/inner/.git": "", "repo/inner/out/f.py": "",
	})
	for given, want := range map[string]string{
		"repo":                                 "repo/inner/out/f.py repo/work/A.IPYNB repo/work/b.py",
		"repo/work/":                           "repo/work/A.IPYNB repo/work/b.py",
		"repo/out repo/env":                    "repo/env/d.py repo/out/e.py",
		"repo/work/old.py absent":              "absent repo/work/old.py",
		"./repo/out/e.py repo/out repo/out/..": "repo/inner/out/f.py repo/out/e.py repo/work/A.IPYNB repo/work/b.py",
	} {
		if got := strings.Join(found(t, strings.Fields(given)...), " "); got != want {
			t.Errorf("%s: got %s, want %s", given, got, want)
		}
	}
}

func TestIgnoresWhatGitIgnores(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	for _, ignore := range []string{
		"a.py", "/a.py", "d", "d/", "a.py/", "d/e", "d/*", "d/*\n!d/a.py", "d/**\n!d/a.py", "d/\n!d/a.py", "**/e/a.py", "d/**/a.py",
		"*\n!*/\n!a.py", "[!a].py", "?.py\n!b.py", "{a,b}.py", "a.py  \r\n# b.py", "\ufeffa.py", `\#c.py`, "**.py", "/*\n!/d", "[", "/", "!",
	} {
		files := map[string]string{".gitignore": ignore, "e/.gitignore": "!a.py\n/b.py"}
		for _, folder := range []string{"", "d/", "d/e/", "e/", "e/d/"} {
			for _, name := range []string{"a.py", "b.py", "#c.py", "{a,b}.py"} {
				files[folder+name] = ""
			}
		}
		enter(t, files)
		if err := exec.Command("git", "init", "--template=").Run(); err != nil {
			t.Fatal(err)
		}
		listed, err := exec.Command("git", "ls-files", "--others", "--exclude-per-directory=.gitignore", "*.py").Output()
		if err != nil {
			t.Fatal(err)
		}
		if got, want := found(t, "."), strings.Fields(string(listed)); !slices.Equal(got, want) {
			t.Errorf("%q:\ngot  %v\nwant %v", ignore, got, want)
		}
	}
}
