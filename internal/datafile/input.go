package datafile

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// A compressed file may grow by this factor, and by this much more.
const (
	maxExpansion = 200
	expansionGap = 256 << 20
)

// maxPadding bounds the cells that a table has and its file leaves out, each of which costs time.
const maxPadding = 1 << 28

var (
	errPointer  = errors.New("it is a Git LFS pointer; run `git lfs pull`")
	errWebPage  = errors.New("it is a web page")
	errDamaged  = errors.New("it is damaged, or not in the format that the call reads")
	errTooLarge = errors.New("it is too large")
	errArchive  = errors.New("it is an archive of a kind that is not supported, or does not hold exactly one file")
)

// input is the bytes of a file, which can be read any number of times.
type input struct {
	io.ReaderAt
	size int64
	name string
}

func (in input) opening() []byte {
	opening := make([]byte, 256)
	n, _ := in.ReadAt(opening, 0) // an error will come again
	return opening[:n]
}

// checkStandIn recognises what a failed download leaves in the place of data.
func (in input) checkStandIn() error {
	opening := bytes.ToLower(bytes.TrimLeft(in.opening(), "\ufeff \t\r\n"))
	has := func(prefix string) bool { return bytes.HasPrefix(opening, []byte(prefix)) }
	switch {
	case has("version https://git-lfs"):
		return errPointer
	case has("<!doctype html"), has("<html"), has("<?xml"), has("404: not found"):
		return errWebPage
	}
	return nil
}

// compression is what the call takes the file to have: pandas goes by the name, and polars by the content.
func (c *call) compressionOf(in input) string {
	if c.polars {
		switch opening := string(in.opening()); {
		case strings.HasPrefix(opening, "\x1f\x8b"):
			return "gzip"
		case strings.HasPrefix(opening, "\x28\xb5\x2f\xfd"):
			return "zstd"
		}
		return ""
	}
	if c.compression != "infer" {
		return c.compression
	}
	name := strings.ToLower(in.name)
	suffix := filepath.Ext(name)
	if suffix == ".tar" || strings.HasSuffix(name, ".tar"+suffix) {
		return "tar"
	}
	return map[string]string{".gz": "gzip", ".bz2": "bz2", ".zip": "zip", ".xz": "xz", ".zst": "zstd"}[suffix]
}

// content returns the bytes from their start, decompressed. Nothing in the result needs closing.
func (c *call) content(in input) (io.Reader, error) {
	var r io.Reader = io.NewSectionReader(in, 0, in.size)
	var err error
	switch c.compressionOf(in) {
	case "":
		return r, nil
	case "gzip":
		r, err = gzip.NewReader(r)
	case "bz2":
		r = bzip2.NewReader(r)
	case "xz":
		r, err = xz.NewReader(bufio.NewReader(r))
	case "zstd":
		r, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
	case "zip":
		var archive *zip.Reader
		if archive, err = zip.NewReader(in, in.size); err != nil {
			break
		}
		if len(archive.File) != 1 {
			return nil, errArchive
		}
		r, err = archive.File[0].Open()
	default:
		return nil, errArchive
	}
	if err != nil {
		return nil, errDamaged
	}
	return &expansion{r, maxExpansion*in.size + expansionGap}, nil
}

// expansion bounds what a decompressor yields, and words its errors.
type expansion struct {
	reader io.Reader
	room   int64
}

func (e *expansion) Read(p []byte) (int, error) {
	n, err := e.reader.Read(p)
	if e.room -= int64(n); e.room < 0 {
		return n, errTooLarge
	} else if err != nil && err != io.EOF {
		return n, errDamaged
	}
	return n, err
}
