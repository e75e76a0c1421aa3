// Package modelfile reads the files that the verifiers work on: models, properties and rows. Each may be gzipped, and
// each error names its file.
package modelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/gzip"

	"nbcheck/internal/config"
	"nbcheck/notebooks"
	"nbcheck/verifiers"
	"nbcheck/verifiers/onnx"
	"nbcheck/verifiers/vnnlib"
)

// Network reads an ONNX file. Weights that it keeps apart must be in its own folder, or below.
func Network(path string) (*onnx.Model, error) {
	return read(path, onnx.MaxFileSize, func(data []byte) (*onnx.Model, error) {
		folder, err := os.OpenRoot(filepath.Dir(path))
		if err != nil {
			return nil, err
		}
		defer folder.Close()
		return onnx.Read(data, folder.FS())
	})
}

// Property reads a VNN-LIB file about a model. One that is silent on the outputs has most likely lost its end.
func Property(path string, sizes verifiers.Sizes) ([]verifiers.Query, error) {
	queries, err := Region(path, sizes)
	if err == nil && !slices.ContainsFunc(queries, readsOutput) {
		return nil, fmt.Errorf("%s: it asserts nothing about the outputs, so any input would violate it; is the file cut off?", path)
	}
	return queries, err
}

func readsOutput(query verifiers.Query) bool {
	return slices.ContainsFunc(query.Cases, func(c verifiers.Case) bool { return slices.ContainsFunc(c, verifiers.Condition.ReadsModel) })
}

// Region reads a VNN-LIB file that need only bound a model's inputs.
func Region(path string, sizes verifiers.Sizes) ([]verifiers.Query, error) {
	return read(path, vnnlib.MaxFileSize, func(data []byte) ([]verifiers.Query, error) {
		return vnnlib.Parse(decoded(data), sizes.Inputs, sizes.Outputs)
	})
}

func read[T any](path string, limit int64, parse func([]byte) (T, error)) (content T, err error) {
	data, err := config.ReadFile(path, limit)
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		data, err = gunzip(data, limit)
	}
	if err == nil && len(data) == 0 {
		err = errors.New("it is empty")
	}
	if err == nil {
		err = notebooks.WrongDownload(data)
	}
	if err == nil {
		content, err = parse(data)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return content, err
}

func gunzip(packed []byte, limit int64) ([]byte, error) {
	var data bytes.Buffer
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		// The file ends with its size, which spares a large model the copies of a growing buffer.
		if size := int64(binary.LittleEndian.Uint32(packed[len(packed)-4:])); size <= limit {
			data.Grow(int(size) + bytes.MinRead)
		}
		_, err = data.ReadFrom(io.LimitReader(reader, limit+1))
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is cut off or damaged: %w", err)
	case int64(data.Len()) > limit:
		return nil, fmt.Errorf("it unpacks to more than the limit of %d MiB", limit>>20)
	}
	return data.Bytes(), nil
}
