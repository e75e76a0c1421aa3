package schema

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

var alphabet = []string{"a", "b", "c", "d"}

// sample is a table, with one of the frames that it stands for.
type sample struct {
	*Table
	frame []Column
}

type sampler struct {
	*rand.Rand
	groupings []*Grouping
}

func (s sampler) name() string   { return alphabet[s.IntN(len(alphabet))] }
func (s sampler) column() Column { return Column{Name: s.name(), Type: Number + Type(s.IntN(2))} }

func (s sampler) root() sample {
	var frame []Column
	for range s.IntN(5) {
		frame = assigned(frame, s.column())
	}
	if s.IntN(2) == 0 {
		return sample{Open(0), frame}
	}
	return sample{Closed(frame), frame}
}

func assigned(frame []Column, c Column) []Column {
	frame = slices.Clone(frame)
	if i := find(frame, c.Name); i >= 0 {
		frame[i] = c
		return frame
	}
	return append(frame, c)
}

// changed does one operation to the table and to its frame alike.
func (s sampler) changed(x sample) sample {
	c, old := s.column(), s.name()
	switch op := s.IntN(16); {
	case x.Single:
	case op < 4:
		return sample{x.Set(c), assigned(x.frame, c)}
	case op < 7:
		return sample{x.Without(Removal{}, old), slices.DeleteFunc(slices.Clone(x.frame), func(c Column) bool { return c.Name == old })}
	case op < 9 && find(x.frame, c.Name) < 0:
		frame := slices.Clone(x.frame)
		if i := find(frame, old); i >= 0 {
			frame[i].Name = c.Name
		}
		return sample{x.Rename(0, []string{old, c.Name}), frame}
	case op == 9:
		return sample{x.Widened(0), assigned(x.frame, c)}
	case op == 10:
		return sample{x.Some(0), x.frame[len(x.frame)/2:]}
	case op == 11:
		return sample{x.Indexed([]Column{c}), x.frame}
	case op == 12:
		return sample{x.Grouped(s.groupings[s.IntN(len(s.groupings))]), x.frame}
	case op == 13:
		return sample{x.Series(c), []Column{c}}
	case op > 13:
		if y := s.changed(x); !y.Single {
			return sample{Either(0, x.Table, y.Table), [][]Column{x.frame, y.frame}[op%2]}
		}
	}
	return x
}

// forTriples draws tables that mostly have a common past, as those on the paths of a program do.
func forTriples(check func(a, b, c sample)) {
	s := sampler{rand.New(rand.NewPCG(1, 2)), []*Grouping{{AsIndex: true}, {Selected: true}}}
	for range 5000 {
		var triple [3]sample
		root := s.changed(s.root())
		for i := range triple {
			if triple[i] = root; s.IntN(5) == 0 {
				triple[i] = s.root()
			}
			for range s.IntN(4) {
				triple[i] = s.changed(triple[i])
			}
		}
		check(triple[0], triple[1], triple[2])
	}
}

// claims returns all that t tells its users. Tables that are built differently can make the same claims.
func claims(t *Table) map[string]bool {
	said := map[string]bool{
		"single": t.Single, "complete": t.Complete(), "unnamed axis": !t.NamedAxis,
		fmt.Sprint("exact ", t.Exact()):          t.Exact() != nil,
		fmt.Sprint("index ", t.Index):            !t.OtherIndex,
		fmt.Sprintf("grouped by %p", t.Grouping): t.Grouping != nil && t.Grouping != anyGrouping,
	}
	for _, name := range alphabet {
		said["has "+name], said["lacks "+name] = t.Has(name), t.Excludes(name) && !t.Single
		if t.Has(name) {
			said[fmt.Sprint(name, " is ", t.Column(name).Type)] = t.Column(name).Type != Unknown
		}
	}
	maps.DeleteFunc(said, func(_ string, made bool) bool { return !made })
	return said
}

// claimsNoMore reports whether each claim of t is also one of other.
func claimsNoMore(t, other *Table) bool {
	others := claims(other)
	return !slices.ContainsFunc(slices.Collect(maps.Keys(claims(t))), func(claim string) bool { return !others[claim] })
}

// admits reports whether all that t says of its columns is true of a frame.
func admits(t *Table, frame []Column) bool {
	for _, c := range t.Columns {
		if i := find(frame, c.Name); i < 0 && !c.Maybe && !t.Unnamed() || i >= 0 && c.Type != Unknown && c.Type != frame[i].Type {
			return false
		}
	}
	return !slices.ContainsFunc(Names(frame), t.Excludes) && (t.Exact() == nil || slices.Equal(t.Exact(), Names(frame)))
}

func TestEitherIsAJoin(t *testing.T) {
	join := func(a, b *Table) *Table { return Either(0, a, b) }
	same := func(a, b *Table) bool { return maps.Equal(claims(a), claims(b)) }
	forTriples(func(x, y, z sample) {
		a, b, c := x.Table, y.Table, z.Table
		either := join(a, b)
		for law, holds := range map[string]bool{
			"idempotent":         same(join(a, a.clone()), a),
			"commutative":        same(either, join(b, a)),
			"associative":        same(join(either, c), join(a, join(b, c))),
			"an upper bound":     claimsNoMore(either, a) && claimsNoMore(either, b),
			"true of each frame": admits(either, x.frame) && admits(either, y.frame),
			"covering each side": either.Covers(a) && either.Covers(b),
		} {
			if !holds {
				t.Fatalf("not %s:\n%+v\n%+v\n%+v", law, a, b, c)
			}
		}
	})
}

func TestCoversIsSound(t *testing.T) {
	covered := 0
	forTriples(func(a, b, _ sample) {
		if !a.Covers(a.clone()) {
			t.Fatalf("%+v does not cover its copy", a.Table)
		}
		if a.Table == b.Table || !a.Covers(b.Table) {
			return
		}
		if covered++; !admits(a.Table, b.frame) || !claimsNoMore(a.Table, b.Table) || !claimsNoMore(a.Table, Either(0, a.Table, b.Table)) {
			t.Fatalf("%+v is said to cover %+v", a.Table, b.Table)
		}
	})
	if covered < 100 {
		t.Errorf("only %d pairs were covered", covered)
	}
}
