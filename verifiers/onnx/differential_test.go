//go:build differential

package onnx

import (
	"archive/zip"
	"cmp"
	"flag"
	"os"
	"os/exec"
	"testing"
)

var update = flag.Bool("update", false, "write testdata/recorded.zip anew")

func python(t *testing.T, args ...string) *exec.Cmd {
	if os.Getenv("NBCHECK_PYTHON") == "" {
		t.Fatal("NBCHECK_PYTHON must name a Python that has onnx and onnxruntime, and may have PyTorch and onnxscript")
	}
	return exec.Command(os.Getenv("NBCHECK_PYTHON"), append([]string{"-B"}, args...)...)
}

func generate(t *testing.T, args ...string) {
	if output, err := python(t, args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestAgreesWithOnnxRuntime(t *testing.T) {
	folder := t.TempDir()
	generate(t, "testdata/onnx_graphs.py", folder, cmp.Or(os.Getenv("NBCHECK_SEED"), "1"), cmp.Or(os.Getenv("NBCHECK_PROGRAMS"), "3000"), "4")
	agree(t, os.DirFS(folder))
}

func TestReadsWhatPyTorchExports(t *testing.T) {
	if python(t, "-c", "import torch, onnxscript").Run() != nil {
		t.Skip("it needs PyTorch and onnxscript")
	}
	folder := t.TempDir()
	generate(t, "testdata/torch_exports.py", folder)
	agree(t, os.DirFS(folder))
}

// TestRecord leaves out PyTorch's exports, which hold the paths of their source files.
func TestRecord(t *testing.T) {
	if !*update {
		t.Skip("it needs -update")
	}
	folder := t.TempDir()
	generate(t, "testdata/onnx_graphs.py", folder, "1", "200", "2")
	file, err := os.Create("testdata/recorded.zip")
	check(t, err)
	archive := zip.NewWriter(file)
	check(t, cmp.Or(archive.AddFS(os.DirFS(folder)), archive.Close(), file.Close()))
	agree(t, recorded(t))
}
