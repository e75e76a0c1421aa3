package notebooks

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// maxKeptBuffer stops one huge file from holding its memory for the rest of a run.
const maxKeptBuffer = 32 << 20

var errTooLarge = fmt.Errorf("larger than the limit of %d GiB; clear its outputs", MaxFileSize>>30)

// Reader reads one file after another into the same buffer. The zero value is ready for use.
type Reader struct{ buffer []byte }

// Read reads and parses a file. The notebook is valid until the next call; its strings stay valid.
// An error does not repeat the path.
func (r *Reader) Read(path string) (*Notebook, error) {
	data, err := r.load(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

func (r *Reader) load(path string) ([]byte, error) {
	// Look before opening, since opening a pipe waits for its writer.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > MaxFileSize:
		return nil, errTooLarge
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := r.room(int(info.Size()))
	_, err = io.ReadFull(file, data)
	return data, err
}

func (r *Reader) room(size int) []byte {
	if size > maxKeptBuffer {
		return make([]byte, size)
	}
	if size > len(r.buffer) {
		r.buffer = make([]byte, size+size/4)
	}
	return r.buffer[:size]
}
