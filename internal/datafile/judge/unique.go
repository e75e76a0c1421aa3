package judge

import (
	"fmt"
	"hash/maphash"
	"math"
	"slices"

	"nbcheck/internal/datafile/cell"
)

// MaxKeys is how many keys a pass remembers. Later rows are still compared with those.
// The collector lets the heap grow to several times what they take.
const MaxKeys = 400_000

// keySet maps the hash of a key, in which numbers count by value, to where it first stood.
type keySet struct {
	seed  maphash.Seed
	first map[uint64]occurrence
	sieve []uint8 // a bit for each hash, once the set is full; it fits the processor's cache, which the map does not
}

const sieveBytes = 1 << 20

type occurrence struct{ line, spelling uint32 }

// hashes of a key.
type hashes struct{ value, spelling uint64 }

func (h *hashes) add(seed maphash.Seed, v *cell.Value) {
	var value, spelling uint64
	if v.Kind != cell.Missing || v.None {
		spelling = maphash.Bytes(seed, v.Text)
		if !v.Spelled {
			spelling += uint64(v.Kind) // the number 1 is not the string "1"
		}
		value = spelling
	}
	if v.Kind&(cell.Number|cell.Boolean) != 0 && !v.Rough {
		value = maphash.Comparable(seed, math.Float64bits(v.Number+0)) // -0 + 0 is 0
		if !v.Spelled {
			spelling = value
		}
	}
	const odd = 0x9e3779b97f4a7c15
	h.value, h.spelling = h.value*odd+value, h.spelling*odd+spelling
}

// repeats reports whether an earlier row spells the same key. Rows whose keys are equal
// as numbers go to the world's second tally.
func (k *check) repeats(w *world, v *cell.Value, line int) bool {
	set := &w.keys
	if set.first == nil {
		*set = keySet{seed: maphash.MakeSeed(), first: map[uint64]occurrence{}}
	}
	if k.ignores() != 0 {
		v = &k.columns[0].value
	}
	var h hashes
	h.add(set.seed, v)
	for _, c := range k.key {
		h.add(set.seed, &c.value)
	}
	if v.Kind == cell.Unknown || slices.ContainsFunc(k.key, func(c *column) bool { return c.value.Kind == cell.Unknown }) {
		return false
	}
	here := occurrence{uint32(line), uint32(h.spelling)}
	earlier, found := k.remember(set, h.value, here)
	if !found {
		return false
	}
	w.second.explain(earlier)
	w.second.add(line, &k.columns[0].value, nil)
	if earlier.spelling != here.spelling {
		earlier, found = k.remember(set, ^h.spelling, here)
	}
	if found {
		w.failed.explain(earlier)
		w.firm.explain(earlier)
	}
	return found
}

func (k *check) remember(set *keySet, hash uint64, here occurrence) (occurrence, bool) {
	if *k.room == 0 && set.sieve == nil && len(set.first) > MaxKeys/16 {
		set.sieve = make([]uint8, sieveBytes)
		for known := range set.first {
			set.sieve[known>>3%sieveBytes] |= 1 << (known & 7)
		}
	}
	if set.sieve != nil && set.sieve[hash>>3%sieveBytes]&(1<<(hash&7)) == 0 {
		return occurrence{}, false
	}
	earlier, found := set.first[hash]
	if !found && *k.room > 0 {
		*k.room--
		set.first[hash] = here
	}
	return earlier, found
}

func (t *tally) explain(earlier occurrence) {
	if t.count == 0 {
		t.cause = fmt.Sprintf("it first occurs in line %d", earlier.line)
	}
}

// comparesNumbers reports whether all numbers in the key are loaded as such.
func (k *check) comparesNumbers() bool {
	return !slices.ContainsFunc(k.columns, func(c *column) bool {
		return c.reading() != converted && c.seen&(cell.Number|cell.Boolean) != 0
	})
}
