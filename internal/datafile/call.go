package datafile

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
	"nbcheck/internal/datafile/delimited"
)

type format uint8

const (
	csvFormat format = iota
	jsonFormat
	excelFormat
	parquetFormat
)

// doubt is what an argument that cannot be followed leaves unknown. Each includes those before it.
type doubt uint8

const (
	noDoubt     doubt = iota
	aboutValues       // but rows with too many fields still raise
	aboutRows         // but the header can be read
	aboutSyntax       // but names that the call gives hold
	aboutAll
)

// call is a Source, understood.
type call struct {
	format       format
	polars, lazy bool
	doubt        doubt
	cause        string // of the doubt

	// The bytes.
	compression string
	encoding    string
	codec       codec
	onBadBytes  string

	// The rows.
	dialect             delimited.Dialect
	separator           string
	engine              string
	header              int // the number of its row, or noHeader
	skipRows            int
	skipListed          []int
	skipFooter, maxRows int
	onBadLines          string
	sheet               any // a string or a float64
	orient              string
	lines               bool

	// The columns. Each element of a list is a name or a float64 position.
	names                   []string
	selection, index        []any
	neverIndex, indexListed bool

	// The values.
	notation       cell.Notation
	dtype, markers any // for all columns, or a map by column
	converters     map[any]any
	dates          []any
	indexDates     bool
	defaultMarkers bool
	filterMarkers  bool
	inChunks       bool
	sample         int
}

const (
	noHeader       = -1
	inferredHeader = -2
	allRows        = math.MaxInt
)

func newCall(source *schema.Source) *call {
	c := &call{
		polars: source.Polars, compression: "infer", codec: codec{nil, invalidUTF8, true}, onBadBytes: "strict",
		dialect: delimited.Dialect{Quote: '"'}, separator: ",", header: inferredHeader, maxRows: allRows, onBadLines: "error",
		sheet: 0.0, notation: cell.Notation{Decimal: '.', Polars: source.Polars}, defaultMarkers: true, filterMarkers: true, inChunks: true,
	}
	take := c.takePandas
	if c.polars {
		take, c.sample = c.takePolars, polarsSample
	}
	if !c.setReader(source.Reader) {
		c.distrust(aboutAll, fmt.Sprintf("files for `%s` are not supported", source.Reader))
		return c
	}
	for _, name := range slices.Sorted(maps.Keys(source.Options)) {
		value := source.Options[name]
		switch ok, affected := take(name, value); {
		case ok:
		case name == "**":
			c.distrust(aboutAll, "the call has arguments that cannot be seen")
		case value == any(schema.Unsure{}):
			c.distrust(affected, fmt.Sprintf("the value of `%s` is not known", name))
		default:
			c.unsupported(affected, name)
		}
	}
	if c.header == inferredHeader {
		if c.header = 0; c.names != nil && c.format == csvFormat && !c.polars {
			c.header = noHeader
		}
	}
	if c.format == csvFormat {
		c.settleDialect()
	}
	return c
}

func (c *call) setReader(reader string) bool {
	c.lazy = len(reader) > 4 && reader[:4] == "scan"
	switch reader {
	case "read_csv", "scan_csv":
	case "read_table":
		c.separator = "\t"
	case "read_json":
		c.format = jsonFormat
	case "read_ndjson", "scan_ndjson":
		c.format, c.lines = jsonFormat, true
	case "read_parquet", "scan_parquet":
		c.format = parquetFormat
	case "read_excel":
		c.format = excelFormat
		return !c.polars // it finds the table in a sheet by rules of its own
	default:
		return false
	}
	return true
}

func (c *call) distrust(d doubt, cause string) {
	if d > c.doubt {
		c.doubt, c.cause = d, cause
	}
}

func (c *call) unsupported(d doubt, option string) {
	c.distrust(d, fmt.Sprintf("this use of `%s` is not supported", option))
}
