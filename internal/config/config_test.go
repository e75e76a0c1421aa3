package config

import (
	"path/filepath"
	"testing"
)

const example = `select = ["leak", "order"]
ignore = ["stale-cell"]
exclude = ["archive/", "!archive/kept.py"]
data-folders = ["data"]
[per-file-ignores]
"teaching/**" = ["leak"]
[path-mappings]
"/kaggle/input" = "data"
[[calls]]
names = ["acme.io.load"]
like = "pandas.read_csv"
[[calls]]
names = ["acme.Scaler"]
op = "Construct"
traits = ["Stateless"]
`

func FuzzParse(f *testing.F) {
	f.Add(example)
	f.Add("[tool.nbcheck]\nstrict = true\n[[tool.nbcheck.calls]]\nname = 1")
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{ownFile, projectFile} {
			config, err := parse(filepath.Join(folder, name), []byte(text), Options{})
			if config == nil && err == nil && name == ownFile || text == example && name == ownFile && err != nil {
				t.Fatalf("no configuration: %v", err)
			}
			if path := filepath.Join(folder, "teaching", "a.py"); config != nil && !config.Excludes(path) && config.Selected(path) == nil {
				t.Error("no selection")
			}
		}
	})
}
