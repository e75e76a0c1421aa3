// Package cache keeps results between runs, for as long as no file that they came from has changed.
//
// All entries of a working folder share one file, which is replaced whole. So runs at the same time can cost each other
// entries, but never see half of one. Whatever goes wrong with the cache, the run goes on without it.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"nbcheck/internal/atomicfile"
)

const (
	maxSize = 32 << 20 // beyond it, only the entries that a run has used are kept
	suffix  = ".nbcheck-cache"
	maxAge  = 30 * 24 * time.Hour
)

// Cache is safe for concurrent use. A nil one holds nothing.
type Cache struct {
	path    string
	program string // the stamp of the binary
	started time.Time
	stored  map[string][]byte

	lock  sync.Mutex
	used  map[string][]byte
	dirty bool
}

type entry[T any] struct {
	Stamps map[string]string
	Value  T
}

// Open returns the cache of the working folder, which is kept in $NBCHECK_CACHE_DIR or else with the user's other caches.
func Open() *Cache {
	folder := os.Getenv("NBCHECK_CACHE_DIR")
	if folder == "" {
		caches, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		folder = filepath.Join(caches, "nbcheck")
	}
	working, err := os.Getwd()
	binary, binaryErr := os.Executable()
	if err != nil || binaryErr != nil {
		return nil
	}
	c := &Cache{path: filepath.Join(folder, digest(working)+suffix), started: time.Now(), used: map[string][]byte{}}
	c.program, _ = stamp(binary)
	c.stored = c.load()
	return c
}

func digest(text string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(text))) }

func (c *Cache) header(body []byte) string {
	return fmt.Sprintf("nbcheck cache %s %08x", c.program, crc32.ChecksumIEEE(body))
}

// load leaves the entries as text, since a run may need few of them.
func (c *Cache) load() map[string][]byte {
	entries := map[string][]byte{}
	text, _ := os.ReadFile(c.path)
	if header, body, _ := bytes.Cut(text, []byte("\n")); string(header) == c.header(body) {
		for line := range bytes.Lines(body) {
			key, value, _ := bytes.Cut(line, []byte(" "))
			entries[string(key)] = bytes.TrimSuffix(value, []byte("\n"))
		}
	}
	return entries
}

// Get returns the value for a key, unless a file that it came from has changed.
func Get[T any](c *Cache, key string) (value T, found bool) {
	if c == nil {
		return value, false
	}
	key = digest(key)
	var e entry[T]
	if c.stored[key] == nil || json.Unmarshal(c.stored[key], &e) != nil {
		return value, false
	}
	for path, then := range e.Stamps {
		if now, _ := stamp(path); now != then {
			return value, false
		}
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	c.used[key] = c.stored[key]
	return e.Value, true
}

// Put stores a value with the files that were read for it, or looked for in vain.
func Put[T any](c *Cache, key string, value T, files []string) {
	if c == nil {
		return
	}
	e := entry[T]{map[string]string{}, value}
	for _, path := range files {
		var changed time.Time
		if e.Stamps[path], changed = stamp(path); changed.After(c.started.Add(-tick(changed))) {
			return // it may have changed after it was read, or may change again within the same tick
		}
	}
	text, err := json.Marshal(e)
	if err != nil || bytes.Contains(text, []byte(`\ufffd`)) { // JSON cannot hold text that is not UTF-8
		return
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	c.used[digest(key)], c.dirty = text, true
}

// tick returns how coarse the clock of a file system may be, going by one of its times.
func tick(t time.Time) time.Duration {
	if t.Nanosecond()%int(10*time.Millisecond) == 0 {
		return 2 * time.Second
	}
	return 20 * time.Millisecond
}

// Save writes the new entries, beside those that other runs have written by now.
func (c *Cache) Save() {
	if c == nil || !c.dirty || os.MkdirAll(filepath.Dir(c.path), 0o700) != nil {
		return
	}
	entries := map[string][]byte{}
	if info, err := os.Stat(c.path); err != nil {
		removeOld(filepath.Dir(c.path))
	} else if info.Size() < maxSize {
		entries = c.load()
	}
	maps.Copy(entries, c.used)
	var body []byte
	for key, value := range entries {
		body = fmt.Appendf(body, "%s %s\n", key, value)
	}
	_ = atomicfile.Write(c.path, append([]byte(c.header(body)+"\n"), body...), 0o600, false) // findings quote code and data
}

// removeOld removes the caches of other working folders that have not been written for long.
func removeOld(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.Contains(entry.Name(), suffix) && time.Since(info.ModTime()) > maxAge {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
