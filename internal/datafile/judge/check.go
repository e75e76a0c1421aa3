package judge

import (
	"slices"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
)

// maxColumns bounds the columns of one expectation and its Where, since each doubles the worlds.
const maxColumns = 6

// check is an expectation at work.
type check struct {
	schema.Expectation
	subject      condition
	where        []condition
	columns      []*column // the subject's comes first
	forked       int       // the first so many columns make the worlds
	key          []*column // Unique: the further columns of the key
	filled       []*column // those that Where only needs to have a value, which no reading changes
	worlds, live []*world
	room         *int

	harmless        cell.Kind // values of these kinds meet it in every world
	wholeIsHarmless bool
	repairable      bool // another notation may make its offenders pass
}

// world is the outcome of a check, supposing one reading for each of its columns.
type world struct {
	converted uint // a bit for each column
	void      bool // something in it cannot be judged

	failed tally
	firm   tally // the failed rows that spell no number or boolean, and so fail under any mix of readings
	second tally // rows that count only in some cases: see Numeric and Unique

	dates dateTest
	keys  keySet
}

func newCheck(e schema.Expectation, byName map[string]*column, room *int) *check {
	k := &check{Expectation: e, room: room}
	var ok bool
	if k.subject, ok = k.compile(e.Condition, byName); !ok {
		return nil
	}
	var filled []*column
	for _, given := range e.Where {
		if c := byName[given.Column]; c != nil && given.Kind == schema.Present && !given.Negated && len(given.Steps) == 0 {
			filled = append(filled, c)
			continue
		}
		c, ok := k.compile(given, byName)
		if !ok || !slices.Contains([]schema.Kind{schema.Present, schema.Float, schema.Integer, schema.OneOf, schema.Between}, given.Kind) {
			return nil
		}
		k.where = append(k.where, c)
	}
	dates, ok := newDateTest(e.Format)
	if k.forked = len(k.columns); !ok || k.forked > maxColumns {
		return nil
	}
	for _, name := range e.With {
		if byName[name] == nil {
			return nil
		}
		k.key = append(k.key, byName[name])
	}
	k.columns, k.filled = append(k.columns, k.key...), filled
	for bits := range uint(1) << k.forked {
		k.worlds = append(k.worlds, &world{converted: bits, dates: dates})
	}
	k.live, k.harmless = slices.Clone(k.worlds), k.subject.harmless()
	k.wholeIsHarmless = k.Kind == schema.Integer && len(k.Steps) == 0 && k.subject.readsAsPython()
	k.repairable = len(k.Steps) == 0 && slices.Contains([]schema.Kind{schema.Float, schema.Integer, schema.Numeric, schema.Date}, k.Kind)
	k.prune()
	return k
}

// ignores has the bits of the columns whose reading makes no difference while the rows pass.
func (k *check) ignores() uint {
	if len(k.Steps) == 0 && len(k.where) == 0 && (k.Kind == schema.Present || k.Kind == schema.Unique) {
		return 1
	}
	return 0
}

// prune keeps the worlds that the rows so far leave possible.
func (k *check) prune() {
	var mayConvert, mustConvert uint
	for i, c := range k.columns[:k.forked] {
		if c.mayConvert() {
			mayConvert |= 1 << i
		}
		if !c.mayStay() {
			mustConvert |= 1 << i
		}
	}
	mayConvert, mustConvert = mayConvert&^k.ignores(), mustConvert&^k.ignores()
	k.live = slices.DeleteFunc(k.live, func(w *world) bool { return w.converted&^mayConvert != 0 || mustConvert&^w.converted != 0 })
}

func (k *check) judge(position, line int) {
	if position < k.From || k.To > 0 && position >= k.To || k.wholeIsHarmless && k.subject.column.value.Whole {
		return
	}
	for _, c := range k.filled {
		if c.value.Kind&(cell.Missing|cell.Unknown) != 0 {
			return
		}
	}
	for _, w := range k.live {
		if !w.void && (len(k.where) == 0 || k.binds(w)) {
			k.judgeIn(w, line)
		}
	}
}

func (k *check) binds(w *world) bool {
	for i := range k.where {
		c := &k.where[i]
		v := c.value(w)
		w.void = w.void || c.Kind == schema.Between && v.Kind == cell.Text
		if outcome := c.test(v); outcome == unsure || (outcome == met) == c.Negated {
			return false
		}
	}
	return true
}

func (k *check) judgeIn(w *world, line int) {
	c := k.columns[0]
	v := k.subject.value(w)
	var fails bool
	switch k.Kind {
	case schema.Date:
		fails = w.dates.rejects(v)
	case schema.Unique:
		fails = k.repeats(w, v, line)
	case schema.Numeric:
		if fails = v.Kind == cell.Text && !k.subject.looksConverted(v); !fails && v.Kind == cell.Text {
			w.second.add(line, &c.value, nil)
		}
	case schema.Textual:
		fails = w.converted&1 != 0
	case schema.Temporal:
		fails = c.Load != Dates || v.Kind == cell.Time && isNoDate(v.Text) && !isUndated(v.Text) // then pandas leaves all as text
	default:
		fails = k.subject.test(v) == broken
	}
	if !fails {
		return
	}
	var notation *cell.Notation
	if k.repairable {
		notation = c.Notation
	}
	w.failed.add(line, &c.value, notation)
	if w.converted == 0 && !slices.ContainsFunc(k.columns, func(c *column) bool { return c.value.Spelled || c.value.Kind == cell.Boolean }) {
		w.firm.add(line, &c.value, notation)
	}
}

// violation is valid after the last row.
func (k *check) violation() *schema.Violation {
	if slices.ContainsFunc(k.filled, func(c *column) bool { return c.Load == Opaque }) {
		return nil
	}
	var bits uint
	decided := true
	for i, c := range k.columns {
		if c.Load == Opaque {
			return nil
		}
		decided = decided && c.reading() != undecided
		if i < k.forked && c.reading() == converted {
			bits |= 1 << i
		}
	}
	c := k.columns[0]
	if k.OnlyIfNumeric && c.loadedAs() != schema.Number || k.Kind == schema.Temporal && c.Load != Dates && c.seen&(cell.Time|cell.Unknown) != 0 ||
		k.Kind == schema.Textual && (c.Load == Dates || c.seen&cell.Boolean != 0 && c.seen != cell.Boolean) || k.subject.misapplied() || slices.ContainsFunc(k.where, condition.misapplied) {
		return nil
	}
	if !decided {
		bits = 0
	}
	w := k.worlds[bits&^k.ignores()]
	found := &w.failed
	switch {
	case w.void, !decided && k.Kind == schema.Unique && len(k.where)+len(k.Steps) > 0: // the earlier row need not be firm
		return nil
	case !decided:
		found = &w.firm
	case k.Kind == schema.Unique && k.comparesNumbers():
		found = &w.second
	case k.Kind == schema.Numeric && found.count == 0:
		found = &w.second
		found.cause = "these values are loaded as text"
	}
	if found.count == 0 {
		return nil
	}
	if k.Kind == schema.Textual && c.seen == cell.Missing {
		found.cause = "the whole column is empty"
	}
	if k.Kind == schema.Integer {
		found.repairs.markers = nil // a missing value is no integer either
	}
	if k.Kind == schema.Date {
		found.cause, found.amongDates = w.dates.cause(), w.dates.matched
		found.repairs.ruledOut |= everyRepair &^ byMarkers
	}
	return found.violation(c)
}
