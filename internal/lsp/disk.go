package lsp

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"nbcheck/internal/cache"
	"nbcheck/notebooks"
)

// shadowFolder is where jupyter-lsp puts the code of each notebook, below the server's root.
const shadowFolder = "/.virtual_documents/"

// pathOf returns the file that a URI stands for. What is not on disk is taken to be in the working folder.
func pathOf(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil {
		return "untitled"
	}
	if parsed.Scheme != "file" {
		return path.Base(parsed.Opaque + parsed.Path)
	}
	local := strings.Replace(parsed.Path, shadowFolder, "/", 1)
	if drive := strings.TrimPrefix(local, "/"); filepath.VolumeName(drive) != "" {
		local = drive
	} else if share := "//" + parsed.Host + local; parsed.Host != "" && filepath.VolumeName(share) != "" {
		local = share
	}
	return filepath.FromSlash(local)
}

// savedNotebook is the file behind an editor's cells, which alone has their outputs.
type savedNotebook struct {
	path string

	lock     sync.Mutex
	wanted   bool
	stamp    string
	notebook *notebooks.Notebook
}

// read returns nil if the file cannot be read. The cells are then checked without it.
func (s *savedNotebook) read() *notebooks.Notebook {
	s.lock.Lock()
	defer s.lock.Unlock()
	if stamp := cache.Stamp(s.path); stamp != s.stamp {
		s.stamp = stamp
		s.notebook, _ = new(notebooks.Reader).Read(s.path)
	}
	s.wanted = true
	return s.notebook
}

func (s *savedNotebook) outdated() bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.wanted && cache.Stamp(s.path) != s.stamp
}
