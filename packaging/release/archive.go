//go:build release

package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"
)

// modified is the time of every entry, so that the same source gives the same bytes.
var modified = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

type file struct {
	name       string
	data       []byte
	executable bool
}

func readFile(path string) (file, error) {
	data, err := os.ReadFile(path)
	return file{name: filepath.Base(path), data: data}, err
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

func below(folder string, files ...file) (moved []file) {
	for _, f := range files {
		f.name = path.Join(folder, f.name)
		moved = append(moved, f)
	}
	return moved
}

func tarOf(name string, files []file) (file, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, f := range files {
		if err := archive.WriteHeader(&tar.Header{Name: f.name, Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: modified}); err != nil {
			return file{}, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return file{}, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return file{name: name, data: packed.Bytes()}, err
}

func zipOf(name string, files []file) (file, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: modified}
		header.SetMode(f.mode())
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return file{}, err
		}
		if _, err := entry.Write(f.data); err != nil {
			return file{}, err
		}
	}
	if err := archive.Close(); err != nil {
		return file{}, err
	}
	data, err := withSizesAhead(packed.Bytes())
	return file{name: name, data: data}, err
}

// withSizesAhead rewrites a zip file without data descriptors, for which PyPI refuses a wheel. Go writes one
// after each entry whose size it does not know beforehand.
func withSizesAhead(streamed []byte) ([]byte, error) {
	const hasDescriptor = 1 << 3
	source, err := zip.NewReader(bytes.NewReader(streamed), int64(len(streamed)))
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, entry := range source.File {
		entry.Flags &^= hasDescriptor
		if err := archive.Copy(entry); err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return packed.Bytes(), err
}
