package schema

// Source is a data file, with the call that reads it.
type Source struct {
	Path   string // as the notebook spells it; empty if that is not known
	Reader string // the function: "read_csv", "read_excel", "scan_parquet"
	Polars bool

	// Options holds the call's other arguments by name. Each is nil, a bool, a float64, a string, a []any or a
	// map[any]any of these, a TypeName, or Unsure. The key "**" stands for arguments that cannot be seen.
	Options map[string]any
}

// IsNumbered reports whether the call gives the columns numbers in the place of names.
func (s *Source) IsNumbered() bool {
	header, given := s.Options["header"]
	for _, option := range []string{"names", "prefix", "parse_dates", "sheet_name", "chunksize", "iterator", "**"} {
		if _, other := s.Options[option]; other {
			return false
		}
	}
	return given && header == nil && !s.Polars
}

// TypeName is a class that is given as an argument, less its module: "int", "float32", "Utf8".
type TypeName string

// Unsure is an argument whose value is not known.
type Unsure struct{}

// Header is what a call and the start of its file tell about the table that it returns.
type Header struct {
	Read bool // the file is there, and was read as the call would read it

	// Columns is in the table's order, and lacks those that become the index. Without the file, the call
	// alone may name some or all of them.
	Columns  []Column
	Complete bool // there are no other columns
	Ordered  bool // they are complete, and their order is certain

	Index []string // the columns that become the index; "" for one whose name is not known
	Needs []string // the columns that the call itself names and cannot do without
	Lacks []string // those of Needs that the file does not have
	Found []string // all names in the file's header, in its order

	Fault   *Violation // why the call raises, if the start of the file shows that
	Misread *Misread
}

// Misread says that a file seems to be meant for other arguments than the call has.
type Misread struct {
	Cause   string   // "its fields are separated by `;`"
	Repair  string   // "pass `sep=\";\"`"
	Columns []string // those that it has when read that way
}

// Violation shows how a file breaks an expectation.
type Violation struct {
	Count int    // of offending rows
	First []Row  // at most three of them
	Cause string // in words, where the rows do not speak for themselves: "it has 6 fields, and the header 5"
	Help  string // an argument of the call that would repair it, if one would: "pass `decimal=\",\"`"
}

// EmptyRow is the Cause where only rows without any value offend, as spreadsheets leave them.
const EmptyRow = "the whole row is empty"

// Row is one offending row of a file.
type Row struct {
	Line  int    // of a text file or a sheet; in other formats, the number of the row. Both count from 1.
	Value string // the offending value as it stands in the file, shortened; empty if it is missing
}

// Report is the outcome of one pass over a file.
type Report struct {
	Fault      *Violation   // why the call that reads it raises; then nothing else is reported
	Violations []*Violation // one for each expectation; nil where it is met or cannot be judged
}

// Files gives access to the data files of one notebook. A file that is absent, or that cannot be read
// exactly as the call would read it, breaks no expectation.
type Files interface {
	// Header reads no more than the start of the file.
	Header(*Source) Header

	// Check streams the file once.
	Check(*Source, []Expectation) Report
}
