package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// stream frames messages. The library's own ends the connection at a body that it cannot decode; this one answers it.
type stream struct {
	in     *textproto.Reader
	broken error // why no more can be read, unless the input just ended

	writing sync.Mutex
	out     *bufio.Writer
}

func newStream(in io.Reader, out io.Writer) *stream {
	return &stream{in: textproto.NewReader(bufio.NewReader(in)), out: bufio.NewWriter(out)}
}

func (s *stream) ReadObject(message any) error {
	for {
		body, err := s.frame()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				s.broken = err
			}
			return io.EOF
		}
		if err = decodeMessage(body, message); err == nil {
			return nil
		}
		fault := jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: err.Error()}
		if !json.Valid(body) {
			fault.Code = jsonrpc2.CodeParseError
		}
		if err := s.WriteObject(map[string]any{"jsonrpc": "2.0", "id": nil, "error": fault}); err != nil {
			return err
		}
	}
}

func decodeMessage(body []byte, message any) (err error) {
	defer recoverAs(&err)
	return json.Unmarshal(body, message)
}

// frame fails at a header without a length, since nothing then tells where the next message starts.
func (s *stream) frame() ([]byte, error) {
	header, err := s.in.ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	length, err := strconv.ParseUint(header.Get("Content-Length"), 10, 63)
	if err != nil {
		return nil, fmt.Errorf("a message has the Content-Length %q", header.Get("Content-Length"))
	}
	var body bytes.Buffer // it grows with what comes, and not with what is announced
	_, err = io.CopyN(&body, s.in.R, int64(length))
	return body.Bytes(), err
}

func (s *stream) WriteObject(message any) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := (jsonrpc2.VSCodeObjectCodec{}).WriteObject(s.out, message); err != nil {
		return err
	}
	return s.out.Flush()
}

func (s *stream) Close() error { return nil }
