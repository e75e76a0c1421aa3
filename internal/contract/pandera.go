package contract

import (
	"cmp"
	_ "embed" // for the prelude
	"fmt"
	"path"
	"slices"
	"strings"

	"nbcheck/analyses/schema"
)

// prelude starts each module, so that the module needs nothing of nbcheck.
//
//go:embed pandera_prelude.py
var prelude string

// Pandera writes a Python module with a DataFrameSchema for each contract, and the dict SCHEMAS from paths to these.
// A path that comes again has " (2)" added, and so on. A schema is for the frame as the notebook's own call loads it.
// Users' text stands only in string literals.
func Pandera(contracts []Contract) string {
	var module, entries strings.Builder
	module.WriteString(prelude)
	fmt.Fprintf(&module, "\n\nFORMAT_VERSION = %d\n", FormatVersion)
	variables, keys := namer{}, namer{}
	for _, c := range contracts {
		variable := variables.fresh(identifier(c.Source.Path), "%s_%d") + "_schema"
		fmt.Fprintf(&module, "\n%s = %s\n", variable, c.frameSchema())
		fmt.Fprintf(&entries, "    %s: %s,\n", literal(keys.fresh(cmp.Or(c.Source.Path, "input"), "%s (%d)")), variable)
	}
	fmt.Fprintf(&module, "\nSCHEMAS: dict[str, pa.DataFrameSchema] = {\n%s}\n", &entries)
	return module.String()
}

// namer holds the names that are taken.
type namer map[string]bool

func (n namer) fresh(wanted, numbered string) string {
	name := wanted
	for i := 2; n[name]; i++ {
		name = fmt.Sprintf(numbered, wanted, i)
	}
	n[name] = true
	return name
}

func identifier(file string) string {
	stem, _, _ := strings.Cut(path.Base(strings.ReplaceAll(file, `\`, "/")), ".")
	words := strings.FieldsFunc(strings.ToLower(stem), func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') })
	if len(words) == 0 || words[0][0] <= '9' {
		words = slices.Insert(words, 0, "input")
	}
	return strings.Join(words, "_")
}

func (c Contract) frameSchema() string {
	var columns, frameChecks, aboutIndex []string
	for _, column := range c.Columns {
		if column.Index && column.Name == "" {
			continue
		}
		checks := c.checksOf(column)
		frameChecks = append(frameChecks, checks.ofFrame...)
		if !column.Index {
			columns = append(columns, literal(column.Name)+": "+checks.column(column.Required))
		} else if words := checks.remarks.String(); words != "" {
			aboutIndex = append(aboutIndex, " Index "+bare(column.Name)+". "+words)
		}
	}
	description := "The frame that " + c.call() + " returns"
	if c.Source.Polars {
		description += ", after to_pandas()"
	}
	return block("pa.DataFrameSchema(", ")",
		block("columns={", "}", columns...),
		block("checks=[", "]", frameChecks...),
		"description="+prose(description+"."+strings.Join(aboutIndex, "")),
		fmt.Sprintf(`metadata={"format_version": FORMAT_VERSION, "notebook": %s, "path": %s}`, literal(c.Notebook), literal(c.Source.Path)),
	)
}

// columnChecks is the Python code for the expectations of one column.
type columnChecks struct {
	ofColumn, ofFrame []string
	notNullable       bool
	remarks           remarks
}

func (c Contract) checksOf(column Column) (checks columnChecks) {
	name := bare(column.Name)
	if column.Index && column.Required {
		checks.ofFrame = append(checks.ofFrame, pythonCall("check_index", prose(name+": is there"), literal(column.Name)))
	}
	for _, e := range column.Expectations {
		checked := c.carriesOver(e) && isCheckable(e)
		switch checks.remarks.add(e, checked); {
		case !checked:
		case column.Index || !bindsAllRows(e) || len(e.With) > 0:
			e.Column = column.Name
			checks.ofFrame = append(checks.ofFrame, rowsCheck(name+": "+Describe(e), e))
		case isPlain(e) && e.Kind == schema.Present:
			checks.notNullable = true
		default:
			checks.ofColumn = append(checks.ofColumn, pythonCall("check", prose(Describe(e)), "lambda values: "+testCode(e.Condition, "values")))
		}
	}
	return checks
}

func (c columnChecks) column(required bool) string {
	arguments := []string{"required=" + literal(required), "nullable=" + literal(!c.notNullable)}
	words := c.remarks.String()
	if words == "" {
		return pythonCall("pa.Column", arguments...)
	}
	if c.ofColumn != nil {
		arguments = append(arguments, block("checks=[", "]", c.ofColumn...))
	}
	return block("pa.Column(", ")", append(arguments, "description="+prose(words))...)
}

func rowsCheck(name string, e schema.Expectation) string {
	test := func(c schema.Condition) string { return "lambda rows: " + testCode(c, columnOfRows(c.Column)) }
	arguments := []string{prose(name), test(e.Condition)}
	if len(e.Where) > 0 {
		arguments = append(arguments, block("where=[", "]", each(e.Where, test)...))
	}
	if e.From > 0 {
		arguments = append(arguments, fmt.Sprint("start=", e.From))
	}
	if e.To > 0 {
		arguments = append(arguments, fmt.Sprint("stop=", e.To))
	}
	return block("check_rows(", ")", arguments...)
}

// block gives each item its own lines. No literal spans lines, so indenting changes none.
func block(opening, closing string, items ...string) string {
	if len(items) == 0 {
		return opening + closing
	}
	return opening + strings.ReplaceAll("\n"+strings.Join(items, ",\n"), "\n", "\n    ") + ",\n" + closing
}
