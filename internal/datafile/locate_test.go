package datafile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyTheProjectIsRead(t *testing.T) {
	top := t.TempDir()
	for _, name := range []string{"outside.csv", "p/.git/config", "p/.env", "p/data/d.csv", "p/.cache/d.csv", "p/books/n.ipynb"} {
		write(t, filepath.Join(top, name), abc)
	}
	for name, target := range map[string]string{
		"in.csv": "../data/d.csv", "absolute.csv": filepath.Join(top, "p/data/d.csv"), "out.csv": "../../outside.csv", "secret.csv": "../.env", "up": top, ".link": "../data",
	} {
		if err := os.Symlink(target, filepath.Join(top, "p/books", name)); err != nil {
			t.Skip(err)
		}
	}
	folder := new(Store).Beside(filepath.Join(top, "p/books/n.ipynb"))
	folder.Substitutes = map[string]string{"s3://bucket/d.csv": filepath.Join(top, "outside.csv")}
	for path, want := range map[string]error{
		"../data/d.csv": nil, "./in.csv": nil, "absolute.csv": nil, filepath.Join(top, "p/data/d.csv"): nil, "s3://bucket/d.csv": nil,
		"": errNoPath, "none.csv": errAbsent, "../data": errIrregular, "s3://bucket/e.csv": errNotLocal, "~/d.csv": errNotLocal,
		"../../outside.csv": errOutside, filepath.Join(top, "outside.csv"): errOutside, "out.csv": errOutside, "up/outside.csv": errOutside,
		"../.env": errHidden, "../.git/config": errHidden, "../.cache/d.csv": errHidden, "secret.csv": errHidden, ".link/d.csv": errHidden,
	} {
		source := sourceOf("read_csv", path, nil)
		if _, err := folder.locate(path); err != want || folder.Header(source).Read != (want == nil) || (folder.WhyUnread(source) == "") != (want == nil) {
			t.Errorf("%q: got %v, want %v", path, err, want)
		}
	}
}

func TestProjectWithoutGit(t *testing.T) {
	top := t.TempDir()
	write(t, filepath.Join(top, "d.csv"), abc)
	write(t, filepath.Join(top, "books/n.ipynb"), "")
	for working, want := range map[string]error{top: nil, t.TempDir(): errOutside} {
		t.Chdir(working)
		if _, err := new(Store).Beside(filepath.Join(top, "books/n.ipynb")).locate("../d.csv"); err != want {
			t.Errorf("from %s: got %v, want %v", working, err, want)
		}
	}
}
