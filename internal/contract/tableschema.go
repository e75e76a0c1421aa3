package contract

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"nbcheck/analyses/schema"
)

type tableSchema struct {
	Profile       string   `json:"$schema"`
	Description   string   `json:"description"`
	FieldsMatch   string   `json:"fieldsMatch"`
	Fields        []field  `json:"fields"`
	MissingValues []string `json:"missingValues"`
	Origin        origin   `json:"nbcheck"`
}

type origin struct {
	FormatVersion int    `json:"formatVersion"`
	Notebook      string `json:"notebook"`
	Path          string `json:"path"`

	// OtherColumns are those that the file need not have under their name. The standard cannot make some fields
	// optional while others must be there and may hold missing values.
	OtherColumns []field `json:"otherColumns,omitempty"`
}

type field struct {
	Name          string      `json:"name"`
	Type          string      `json:"type,omitempty"`
	Format        string      `json:"format,omitempty"`
	Description   string      `json:"description,omitempty"`
	DecimalChar   string      `json:"decimalChar,omitempty"`
	GroupChar     string      `json:"groupChar,omitempty"`
	MissingValues []string    `json:"missingValues,omitzero"`
	Constraints   constraints `json:"constraints,omitzero"`
}

type constraints struct {
	Required bool     `json:"required,omitempty"`
	Unique   bool     `json:"unique,omitempty"`
	Minimum  *float64 `json:"minimum,omitempty"`
	Maximum  *float64 `json:"maximum,omitempty"`
	Enum     []any    `json:"enum,omitempty"`
}

// TableSchema writes a contract as a Table Schema of Frictionless, version 2. It is for the file itself, which may
// have further columns, in any order. The separator and the encoding are no part of such a schema.
func TableSchema(c Contract) ([]byte, error) {
	table := tableSchema{
		Profile:       "https://datapackage.org/profiles/2.0/tableschema.json",
		Description:   "The file that " + c.call() + " reads.",
		FieldsMatch:   "subset",
		Fields:        []field{},
		MissingValues: readingOf(c.Source, "").missing,
		Origin:        origin{FormatVersion: FormatVersion, Notebook: c.Notebook, Path: c.Source.Path},
	}
	for _, column := range c.Columns {
		r := readingOf(c.Source, column.Name)
		if !r.named || !column.Required {
			table.Origin.OtherColumns = append(table.Origin.OtherColumns, field{Name: column.Name, Description: remarksOn(column, nil).String()})
			continue
		}
		f := c.field(column, r)
		if slices.Equal(f.MissingValues, table.MissingValues) {
			f.MissingValues = nil
		}
		table.Fields = append(table.Fields, f)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(table)
	return text.Bytes(), err
}

// remarksOn offers each expectation to constrain, which says whether it is now checked in full.
func remarksOn(column Column, constrain func(schema.Expectation) bool) (words remarks) {
	for _, e := range column.Expectations {
		words.add(e, constrain != nil && constrain(e))
	}
	return words
}

func (c Contract) field(column Column, r reading) field {
	f := field{Name: column.Name, Type: "any", MissingValues: r.missing}
	applies := func(e schema.Expectation) bool { return r.direct && c.carriesOver(e) && isPlain(e) }
	for _, e := range column.Expectations {
		if f.Type == "any" && applies(e) {
			f.Type, f.Format = r.typeFor(e.Test)
		}
	}
	f.Description = remarksOn(column, func(e schema.Expectation) bool { return applies(e) && f.constrain(e.Test, r) }).String()
	switch f.Type {
	case "number":
		f.DecimalChar, f.GroupChar = strings.TrimPrefix(r.decimal, "."), r.thousands
		f.tolerate("True", "TRUE", "true", "False", "FALSE", "false")
	case "datetime":
		f.tolerate("NaT", "NAT", "nat", "NAN", "now", "today")
	}
	return f
}

// typeFor returns the type that the text of each value must have, if a test implies one.
func (r reading) typeFor(t schema.Test) (name, format string) {
	switch _, numbers := enumOf(t.Values); {
	case t.Kind == schema.Float && r.decimal != ".": // "1.5" is then loaded as text, which still converts
	case t.Kind == schema.Float, t.Kind == schema.Integer, t.Kind == schema.Numeric: // astype(int) takes 1.5 too
		return "number", ""
	case t.Kind == schema.OneOf && numbers:
		return "number", ""
	case t.Kind == schema.OneOf && allTexts(t.Values):
		return "string", ""
	case t.Kind == schema.Date && isPortable(t.Format):
		return "datetime", t.Format
	}
	return "any", ""
}

// constrain adds what it can of a test to a field whose type is settled, and reports whether that is all of it.
func (f *field) constrain(t schema.Test, r reading) bool {
	limits := &f.Constraints
	limits.Required = limits.Required || forbidsMissing(t)
	name, format := r.typeFor(t)
	typed := name != "any" && name == f.Type && format == f.Format
	switch exact := !r.missingNumber; {
	case t.Kind == schema.OneOf && typed && exact && limits.Enum == nil:
		limits.Enum, _ = enumOf(t.Values)
		return true
	case t.Kind == schema.Between && f.Type == "number" && exact:
		if isFinite(t.Min) && (limits.Minimum == nil || t.Min > *limits.Minimum) {
			limits.Minimum = &t.Min
		}
		if isFinite(t.Max) && (limits.Maximum == nil || t.Max < *limits.Maximum) {
			limits.Maximum = &t.Max
		}
		return !t.Above && !t.Below // Frictionless has no exclusive bounds
	case t.Kind == schema.Unique && len(t.With) == 0 && exact:
		limits.Unique = true
		return true
	}
	return t.Kind == schema.Present || typed && t.Kind != schema.OneOf
}

// tolerate lets words pass that pandas takes for a field's type and Frictionless does not. They can only pass as
// missing values, so where those are forbidden, the real markers are left to fail by their type.
func (f *field) tolerate(words ...string) {
	if f.Constraints.Required {
		f.Constraints.Required, f.MissingValues = false, nil
	}
	f.MissingValues = slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.MissingValues, words))))
	f.Description += " Words such as " + words[0] + " are listed as missing only to let them pass, as pandas does."
}

// enumOf returns the distinct values, with booleans as the numbers that they equal, and whether all are numbers.
func enumOf(values []any) (enum []any, numbers bool) {
	numbers = len(values) > 0
	seen := map[any]bool{}
	for _, value := range values {
		switch value {
		case true:
			value = 1.0
		case false:
			value = 0.0
		}
		x, ok := value.(float64)
		if numbers = numbers && ok && isFinite(x) && math.Abs(x) < 1<<53; !seen[value] {
			enum, seen[value] = append(enum, value), true
		}
	}
	return enum, numbers
}

func allTexts(values []any) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(value any) bool { return !is[string](value) })
}

// isPortable reports whether pandas and strptime take the same texts for a format. Without a separator, pandas loads
// them as numbers first.
func isPortable(format string) bool {
	directives := strings.Split(format, "%")[1:]
	return len(directives) > 0 && strings.ContainsAny(format, "-/: ") && !slices.ContainsFunc(directives, func(directive string) bool {
		return directive == "" || !strings.Contains("YymdHIMSpbB", directive[:1])
	})
}
