package onnx

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

// recorded unpacks a sample of the differential tests' models, which TestRecord writes.
func recorded(t testing.TB) fs.FS {
	archive, err := zip.OpenReader("testdata/recorded.zip")
	check(t, err)
	defer archive.Close()
	folder := t.TempDir()
	check(t, os.CopyFS(folder, archive))
	return os.DirFS(folder)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func modelsIn(t testing.TB, folder fs.FS) map[string][]byte {
	names, err := fs.Glob(folder, "*.onnx")
	if check(t, err); len(names) == 0 {
		t.Fatal("there are no models")
	}
	models := map[string][]byte{}
	for _, name := range names {
		models[name], err = fs.ReadFile(folder, name)
		check(t, err)
	}
	return models
}

// agree holds each model in a folder against what onnxruntime made of it.
func agree(t *testing.T, folder fs.FS) {
	models := modelsIn(t, folder)
	for name, data := range models {
		var want struct {
			Input, Output []float64
			Shapes        [][]int
		}
		text, err := fs.ReadFile(folder, strings.TrimSuffix(name, "onnx")+"json")
		check(t, err)
		check(t, json.Unmarshal(text, &want))
		model, err := Read(data, folder)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if model.Inputs != len(want.Input) || !slices.EqualFunc(model.OutputShapes, want.Shapes, slices.Equal) {
			t.Errorf("%s: %d inputs give the shapes %v; want %d and %v", name, model.Inputs, model.OutputShapes, len(want.Input), want.Shapes)
			continue
		}
		near := func(x, y float64) bool { return math.Abs(x-y) <= 2e-5*(1+math.Abs(y)) }
		if got := model.Predict(want.Input)[0].Output; !slices.EqualFunc(got, want.Output, near) {
			t.Errorf("%s:\n got %.6g\nwant %.6g", name, got, want.Output)
		}
	}
	t.Log(len(models), "models")
}

func TestAgreesWithRecordedRuns(t *testing.T) { agree(t, recorded(t)) }

func TestEveryCutOffFileIsRefused(t *testing.T) {
	folder := recorded(t)
	for name, data := range modelsIn(t, folder) {
		for size := range len(data) {
			if _, err := Read(data[:size], folder); err == nil || !strings.Contains(err.Error(), "cut off") {
				t.Fatalf("%s, cut to %d of %d bytes: %v", name, size, len(data), err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	folder := recorded(f)
	for _, data := range modelsIn(f, folder) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		model, err := Read(data, folder)
		if err != nil {
			return
		}
		outputs := 0
		for _, shape := range model.OutputShapes {
			outputs += sizeOf(shape)
		}
		if got := model.Predict(make([]float64, model.Inputs))[0].Output; len(got) != outputs {
			t.Errorf("%d outputs for the shapes %v", len(got), model.OutputShapes)
		}
	})
}
