package datafile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
)

// The opening of a file is searched for a header that has at most so many rows above it, and so many below.
const (
	maxTitleRows = 30
	witnessRows  = 10
)

// openingRow is one of the first rows of a file.
type openingRow struct {
	number int // as skiprows counts
	fields []string
}

func (r openingRow) filled() int {
	n := 0
	for _, field := range r.fields {
		if strings.TrimSpace(field) != "" && field != "sep=" {
			n++
		}
	}
	return n
}

// findHeader returns the position of the first row that looks like the header of those below it, or -1.
func findHeader(rows []openingRow) int {
	above := 0 // the most fields that a row above has filled
	for i, row := range rows[:min(len(rows), maxTitleRows+1)] {
		below := rows[i+1 : min(len(rows), i+1+witnessRows)]
		alike := 0
		for _, other := range below {
			if len(other.fields) == len(row.fields) {
				alike++
			}
		}
		words := slices.DeleteFunc(slices.Clone(row.fields), func(field string) bool { return field == "" || cell.IsFloat([]byte(field)) })
		filled := row.filled()
		// An unnamed index beside one column is a header too, so a title must be far emptier, or narrower.
		standsOut := i == 0 || above == 0 || filled > 2*above || filled > above && len(rows[0].fields) < len(row.fields)-1 ||
			filled > above && len(rows[0].fields) == 1 && len(words) == filled
		if len(row.fields) > 1 && standsOut && len(below) > 0 && 2*alike > len(below) && 2*filled >= len(row.fields) && (filled > 1 || i == 0 && row.fields[0] == "") {
			if i > 0 && (2*len(words) < filled && len(words) < 2 || hasRepeats(words)) {
				return -1
			}
			return i
		}
		above = max(above, filled)
	}
	return -1
}

func (c *call) openingRows(in input, separator byte) []openingRow {
	d := c.dialect
	d.Separator, d.Strict, d.KeepBlankLines = separator, false, false
	s, err := c.scan(in, d)
	var rows []openingRow
	for err == nil && len(rows) < c.header+maxTitleRows+witnessRows && s.Scan() {
		rows = append(rows, openingRow{s.Record, stringsOf(s.Fields)})
		s.Halt()
	}
	return rows[min(c.header, len(rows)):]
}

// misreadCSV looks for arguments under which the file makes more sense.
func (c *call) misreadCSV(in input, header []string) *schema.Misread {
	own := c.dialect.Separator
	if own == 0 || len(header) > 2 && !slices.ContainsFunc(header, func(label string) bool {
		return label == "" || strings.HasPrefix(label, unnamed) || strings.ContainsAny(label, ";\t|")
	}) {
		return nil
	}
	var best []openingRow
	var at int
	var separator byte
	for _, candidate := range []byte{own, ';', '\t', '|', ','} {
		rows := c.openingRows(in, candidate)
		i := findHeader(rows)
		if i == 0 && candidate == own {
			return nil
		}
		if i >= 0 && (best == nil || len(rows[i].fields) > len(best[at].fields)) && (candidate == own || len(rows[i].fields) > len(header)) {
			best, at, separator = rows, i, candidate
		}
	}
	if best == nil {
		return nil
	}
	var causes, arguments []string
	if at > 0 {
		cause, argument := c.titleAbove(best[at])
		if strings.HasPrefix(best[0].fields[0], "sep=") {
			cause = "its first line is Excel's note of the separator"
		}
		causes, arguments = append(causes, cause), append(arguments, argument)
	}
	if separator != own {
		option := "sep="
		if c.polars {
			option = "separator="
		}
		shown := cmp.Or(map[byte]string{'\t': "tabs"}[separator], "`"+string(separator)+"`")
		causes, arguments = append(causes, "its fields are separated by "+shown), append(arguments, option+strconv.Quote(string(separator)))
	}
	return c.misread(causes, arguments, best[at])
}

func (c *call) titleAbove(header openingRow) (cause, argument string) {
	switch argument = fmt.Sprint("skiprows=", header.number); {
	case c.polars:
		argument = fmt.Sprint("skip_rows=", header.number)
	case c.header > 0:
		argument += ", header=0"
	}
	return fmt.Sprintf("its header seems to be in line %d", header.number+1), argument
}

func (c *call) misread(causes, arguments []string, header openingRow) *schema.Misread {
	return &schema.Misread{
		Cause:   strings.Join(causes, ", and "),
		Repair:  "pass `" + strings.Join(arguments, ", ") + "`",
		Columns: c.labelsOf(header.fields),
	}
}
