package check

import (
	"os"
	"path/filepath"
	"sync"

	"nbcheck/frontend"
	"nbcheck/notebooks"
)

// maxModuleSize is low because a module's tree is kept for the whole run.
const maxModuleSize = 2 << 20

// modules holds the local Python files that notebooks import, and remembers those that are absent.
type modules struct {
	loaders sync.Map // from a path to a func() ([]frontend.Stmt, bool) that does its work once
}

func (c *Checker) openModule(folder, path string) ([]frontend.Stmt, bool) {
	local := path
	if !filepath.IsAbs(path) {
		local = filepath.Join(folder, path)
	}
	if c.config != nil {
		if mapped, fits := c.config.Places.Map(path); fits {
			local = mapped
		}
		c.watch(local)
	}
	return c.stores().modules.open(local)
}

func (m *modules) open(path string) ([]frontend.Stmt, bool) {
	load, ok := m.loaders.Load(path)
	if !ok {
		load, _ = m.loaders.LoadOrStore(path, sync.OnceValues(func() ([]frontend.Stmt, bool) { return loadModule(path) }))
	}
	return load.(func() ([]frontend.Stmt, bool))()
}

// loadModule gives nothing of a module with a syntax error, since Python would not import it either.
func loadModule(path string) (body []frontend.Stmt, ok bool) {
	if !notebooks.IsScript(path) {
		return nil, false
	}
	if info, err := os.Stat(path); err != nil || info.Size() > maxModuleSize {
		return nil, false
	}
	script, err := new(notebooks.Reader).Read(path)
	if err != nil {
		return nil, false
	}
	program, broken := parse(script, nil)
	if len(broken) > 0 {
		return nil, false
	}
	for _, cell := range program.Cells {
		body = append(body, cell.Body...)
	}
	return body, true
}
