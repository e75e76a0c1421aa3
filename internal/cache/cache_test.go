package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

// later opens the cache as a run does that starts long after the files were written.
func later() *Cache {
	c := Open()
	c.started = c.started.Add(time.Hour)
	return c
}

func store(key, value string, files ...string) *Cache {
	c := later()
	Put(c, key, value, files)
	c.Save()
	return c
}

func stored(key string) string {
	value, _ := Get[string](Open(), key)
	return value
}

func setUp(t *testing.T) (folder string) {
	t.Setenv("NBCHECK_CACHE_DIR", t.TempDir())
	return t.TempDir()
}

func write(t *testing.T, path string, text []byte) {
	t.Helper()
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAnEntryLastsUntilOneOfItsFilesChanges(t *testing.T) {
	folder := setUp(t)
	read, absent := filepath.Join(folder, "read"), filepath.Join(folder, "absent")
	for name, change := range map[string]func(){
		"written": func() { write(t, read, []byte("longer")) },
		"removed": func() { _ = os.Remove(read) },
		"made":    func() { write(t, absent, nil) },
	} {
		write(t, read, []byte("a"))
		_ = os.Remove(absent)
		if store("key", name, read, absent); stored("key") != name {
			t.Errorf("%s: the entry is not kept", name)
		}
		if change(); stored("key") != "" {
			t.Errorf("%s: the entry outlives the change", name)
		}
	}
}

func TestAFileThatChangesDuringTheRunIsNotTrusted(t *testing.T) {
	path := filepath.Join(setUp(t), "file")
	c := Open()
	write(t, path, nil)
	Put(c, "key", "value", []string{path})
	if c.Save(); stored("key") != "" {
		t.Error("the entry is kept")
	}
}

func TestAnotherBinaryHasOtherEntries(t *testing.T) {
	setUp(t)
	c := later()
	c.program = "another"
	Put(c, "key", "value", nil)
	if c.Save(); stored("key") != "" {
		t.Error("the entry is used")
	}
}

func TestADamagedCacheIsRebuilt(t *testing.T) {
	setUp(t)
	path := store("key", "value").path
	whole, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			if write(t, path, damaged); stored("key") != "" {
				t.Fatalf("%q is used", damaged)
			}
		}
	}
	if store("key", "new"); stored("key") != "new" {
		t.Error("it is not rebuilt")
	}
}

func TestRunsAtOnceLeaveAWholeCache(t *testing.T) {
	setUp(t)
	store("first", "value")
	var runs sync.WaitGroup
	for run := range 8 {
		runs.Go(func() {
			for round := range 20 {
				if store(fmt.Sprint(run, round), "other"); stored("first") != "value" {
					t.Error("an older entry is lost")
				}
			}
		})
	}
	runs.Wait()
	if files, _ := os.ReadDir(os.Getenv("NBCHECK_CACHE_DIR")); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}
