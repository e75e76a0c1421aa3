package datafile

import (
	"slices"
	"strings"

	"nbcheck/internal/datafile/judge"
)

// settleDialect picks the parser, as pandas does, once all arguments are known.
func (c *call) settleDialect() {
	d := &c.dialect
	if d.Whitespace {
		c.separator = `\s+`
	}
	if c.skipFooter > 0 || len(c.separator) > 1 && c.separator != `\s+` {
		c.engine = "python"
	}
	python := c.engine == "python"
	if d.Whitespace = c.separator == `\s+` && !python; !d.Whitespace && !setByte(&d.Separator, c.separator) {
		d.Pattern = judge.Pattern(c.separator)
		if d.Pattern == nil || d.Pattern.NumSubexp() > 0 || d.Pattern.MatchString("") || len(c.separator) == 1 {
			c.unsupported(aboutSyntax, "sep")
		}
	}
	d.Strict = c.polars || python && d.Pattern == nil
	d.KeepBlankLines = d.KeepBlankLines || c.polars
	d.LineComments = c.polars
	if c.skipRows > 0 || c.skipListed != nil {
		d.Skip = c.skips
	}
	signs := slices.DeleteFunc([]byte{d.Separator, d.Quote, d.Escape, d.Comment}, func(c byte) bool { return c == 0 })
	switch {
	case hasRepeats(signs) || strings.ContainsAny(string([]byte{d.Quote, d.Escape, d.Comment}), " \t"):
		c.unsupported(aboutSyntax, "sep")
	case c.engine == "pyarrow" && (c.names != nil || c.header != 0 || d.Skip != nil):
		c.unsupported(aboutAll, "engine")
	case c.engine == "pyarrow":
		c.unsupported(aboutRows, "engine")
	case python && (d.Comment != 0 || d.Escape != 0 || d.KeepBlankLines):
		c.unsupported(aboutSyntax, "engine")
	case python && c.skipListed != nil: // it keeps a listed row that follows a blank one
		c.unsupported(aboutSyntax, "skiprows")
	case c.onBadBytes != "strict" && (!c.codec.exact || c.codec.encoding == nil && c.codec.undecodable([]byte("é")) == 0):
		c.unsupported(aboutSyntax, "encoding_errors")
	case c.polars && c.header == noHeader && c.doubt == aboutRows: // the rows decide the width
		c.distrust(aboutSyntax, c.cause)
	case c.polars && c.names != nil && (c.dtype != nil || set(new(map[any]any), c.markers)):
		c.unsupported(aboutValues, "new_columns")
	}
	if c.onBadBytes == "strict" {
		d.Undecodable = c.codec.undecodable
	}
}

func (c *call) skips(row int) bool {
	_, listed := slices.BinarySearch(c.skipListed, row)
	return listed || row < c.skipRows
}
