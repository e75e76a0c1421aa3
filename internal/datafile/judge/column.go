package judge

import (
	"math"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
)

// Load is how a call turns the fields of a column into values.
type Load uint8

// The ways to load a column.
const (
	Inferred Load = iota // numbers or booleans if all values are, and else as the file has them
	Strings
	Floats
	Integers         // none may be missing
	NullableIntegers // some may be missing
	Booleans         // none may be missing, except in polars
	Dates            // only what is missing, and what is written alike, is known
	Opaque           // nothing is known
)

// Column is a column of the loaded table, or a level of its index.
type Column struct {
	Name     string
	Field    int // its position in a row of the file
	Load     Load
	Type     schema.Type    // where the call alone decides it
	Dtype    string         // as the call spells it
	Notation *cell.Notation // nil where the call has no arguments for it

	Lazy   bool // it is converted only if it is used
	Narrow bool // its dtype may round a value, or wrap it around
	Sample int  // if not 0, so many rows decide its type, and later ones must fit
}

// column is a Column, and what the rows so far have shown of it.
type column struct {
	Column
	value cell.Value // in the current row

	seen, inChunk cell.Kind
	spelled       bool      // a file with types of its own has a number or a boolean of it as a string
	fractions     bool      // within the sample, some number is not written as an integer
	mixed         bool      // pandas converts some chunks of it and not others
	converted     cell.Kind // the kinds that it holds as such, whatever else it holds
	routine       cell.Kind // further values of these kinds tell nothing new
	misfits       tally
}

// reading says whether the numbers and booleans that a column spells are loaded as such.
type reading uint8

const (
	asWritten reading = iota
	converted
	undecided
)

func converts(kinds cell.Kind) bool {
	kinds &^= cell.Missing | cell.Unknown
	return kinds&^cell.Number == 0 || kinds == cell.Boolean
}

// mayConvert and mayStay say which readings later rows can still bring about.
func (c *column) mayConvert() bool {
	return c.Load != Strings && (c.Load != Inferred || converts(c.seen))
}

func (c *column) mayStay() bool { return c.Load == Inferred || c.Load == Strings }

func (c *column) reading() reading {
	switch {
	case c.mixed || c.mayConvert() && c.seen&cell.Unknown != 0:
		return undecided
	case c.mayConvert():
		return converted
	}
	return asWritten
}

// loadedAs is valid after the last row.
func (c *column) loadedAs() schema.Type {
	kinds := c.seen &^ cell.Missing
	switch {
	case c.Type != schema.Unknown || c.Load == Opaque:
		return c.Type
	case c.Load == Strings:
		return schema.Text
	case c.seen == 0 || c.reading() == undecided:
	case kinds == cell.Time:
		return schema.Time
	case kinds == cell.Boolean:
		return schema.Boolean
	case c.reading() == converted:
		return schema.Number
	case c.converted == 0 && kinds&cell.Time == 0:
		return schema.Text
	}
	return schema.Unknown
}

// endChunk follows pandas, which infers types for a few thousand rows at a time.
func (c *column) endChunk() {
	if c.Load == Inferred && c.inChunk&^cell.Missing != 0 && converts(c.inChunk) {
		c.converted |= c.inChunk &^ cell.Missing
	}
	c.inChunk, c.routine = 0, 0
	c.mixed = c.converted != 0 && !converts(c.seen)
}

// endSample follows polars, which infers types from the first rows.
func (c *column) endSample() {
	switch kinds := c.seen &^ cell.Missing; {
	case kinds == 0 || !converts(kinds):
		c.Load = Strings
	case kinds&cell.Unknown != 0:
		c.Load = Opaque
	case kinds == cell.Boolean:
		c.Load, c.Dtype = Booleans, "Boolean"
	case c.fractions:
		c.Load, c.Dtype = Floats, "Float64"
	default:
		c.Load, c.Dtype = NullableIntegers, "Int64"
	}
}

// convert applies a Load other than Inferred to the current value.
func (c *column) convert(line int) {
	v := &c.value
	switch {
	case c.Load == Strings || c.Load == Opaque:
	case c.Load == Dates:
		if v.Kind != cell.Missing {
			*v = cell.Value{Kind: cell.Time, Text: v.Text}
		}
	case !c.fits(v):
		c.misfits.add(line, v, c.Notation)
	case v.Kind == cell.Missing:
	case c.Load == Booleans && v.Kind != cell.Boolean, c.Load != Booleans && v.Kind != cell.Number:
		v.Kind = cell.Unknown
	case c.Narrow && c.Load == Floats:
		v.Rough = v.Rough || float64(float32(v.Number)) != v.Number
	case c.Narrow && (v.Number < 0 || v.Number > math.MaxInt8):
		v.Kind = cell.Unknown
	}
}

// fits is false only where the conversion is certain to raise.
func (c *column) fits(v *cell.Value) bool {
	polars := c.Notation.Polars
	switch v.Kind {
	case cell.Missing:
		return polars || c.Load == Floats || c.Load == NullableIntegers
	case cell.Text:
		return c.Load != Booleans && cell.IsFloat(v.Text) || isBlank(v.Text) && (polars || c.Load == NullableIntegers)
	case cell.Boolean:
		return !polars || c.Load == Booleans
	case cell.Number:
		switch c.Load {
		case Floats:
		case Booleans:
			return !polars && (v.Number == 0 || v.Number == 1)
		default:
			return v.Whole || !polars && (v.Rough || v.Number == math.Trunc(v.Number))
		}
	}
	return true
}
