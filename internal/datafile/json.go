package datafile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
	"nbcheck/internal/datafile/delimited"
	"nbcheck/internal/datafile/judge"
)

// maxJSON bounds a JSON file, which is held in memory.
const maxJSON = 512 << 20

var errShape = errors.New("it does not hold a table in a form that is supported")

// jsonTable is a table in one of the forms that JSON has for it.
type jsonTable struct {
	labels   []string
	complete bool
	rows     iter.Seq2[int, []gjson.Result] // with their lines or numbers; nil if they are not known
}

func (c *call) openJSON(in input, e extent) (*table, error) {
	text, cut, err := c.readJSON(in, e)
	if err != nil {
		return nil, err
	}
	if !c.polars {
		if fault := c.linesFault(text); fault != nil {
			return &table{Header: schema.Header{Fault: fault}}, nil
		}
		text = standardJSON(text)
	}
	var found jsonTable
	switch document := gjson.Parse(text); {
	case c.lines && c.orient != "split":
		found, err = c.fromRecords(linesOf(text), cut)
	case !cut && !json.Valid([]byte(text)):
		err = syntaxError(text)
	case document.IsArray() && c.orient != "split":
		found, err = c.fromRecords(elementsOf(document), cut)
	case !document.IsObject() || c.polars || c.lines:
		err = errShape
	case c.orient == "split":
		found, err = fromSplit(document, cut)
	default:
		found, err = fromColumns(document, cut)
	}
	if err != nil {
		return nil, err
	}
	if len(found.labels) > delimited.MaxFields || hasRepeats(found.labels) || !cut && !slices.ContainsFunc(found.labels, staysLabel) {
		return nil, errShape
	}
	t, err := c.arrange(found.labels, 0)
	if err != nil {
		return nil, err
	}
	t.Found, t.Complete, t.Ordered = found.labels, found.complete, found.complete && !c.polars
	if cut || found.rows == nil {
		t.forget(func(judge.Column) bool { return true })
		return t, nil
	}
	if c.polars {
		uniform := found.uniform()
		t.forget(func(column judge.Column) bool { return !uniform[column.Field] })
	} else {
		t.forget(func(column judge.Column) bool { return namesDates(column.Name) })
	}
	t.feed = func(pass *judge.Pass) (*schema.Violation, error) {
		var values []cell.Value
		for line, row := range found.rows {
			values = values[:0]
			for _, element := range row {
				values = append(values, c.valueOf(element))
			}
			pass.Values(line, values)
		}
		return nil, nil
	}
	return t, nil
}

// readJSON reports whether the text is only the start of the file.
func (c *call) readJSON(in input, e extent) (text string, cut bool, err error) {
	limit := int64(delimited.BlockSize)
	if e == whole {
		limit = maxJSON
	}
	r, err := c.text(in)
	if err != nil {
		return "", false, err
	} else if in.size > maxJSON {
		return "", false, errTooLarge
	}
	var content strings.Builder
	content.Grow(int(min(in.size, limit)))
	n, err := io.Copy(&content, io.LimitReader(r, limit))
	text, cut = content.String(), n == limit
	switch {
	case err != nil:
	case cut && e == whole:
		err = errTooLarge
	case !cut && c.onBadBytes == "strict" && c.codec.undecodable([]byte(text)) >= 0:
		err = errEncoding
	}
	return text, cut, err
}

// staysLabel is false for a name that pandas may turn into a number or a date, as it does if all are such.
func staysLabel(label string) bool {
	return label != "" && !cell.IsFloat([]byte(label)) && !judge.MayBeDate(label)
}

// namesDates reports whether read_json tries a column for dates.
func namesDates(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, "_at") || strings.HasSuffix(name, "_time") || strings.HasPrefix(name, "timestamp") ||
		name == "modified" || name == "date" || name == "datetime"
}

func (c *call) valueOf(element gjson.Result) cell.Value {
	v := cell.Value{Kind: cell.Unknown, Text: []byte(element.Raw)}
	switch element.Type {
	case gjson.Null:
		v.Kind, v.None = cell.Missing, element.Exists()
	case gjson.True, gjson.False:
		v.Kind, v.Number = cell.Boolean, element.Float()
	case gjson.Number:
		cell.Plain.ReadNumber(&v)
		v.Rough = v.Rough || !c.polars && bytes.ContainsAny(v.Text, ".eE") && v.Number != float64(int64(v.Number))
	case gjson.String:
		v.Text = []byte(element.Str)
		if v.Spelled = !c.polars && cell.Plain.ReadNumber(&v); !v.Spelled && (c.polars || !cell.IsFloat(v.Text)) {
			v.Kind = cell.Text
		}
	}
	return v
}

// uniform tells for each column whether its values have one type. Otherwise polars casts them, or raises.
func (t jsonTable) uniform() []bool {
	kinds, uniform := make([]gjson.Type, len(t.labels)), make([]bool, len(t.labels))
	for _, row := range t.rows {
		for i, element := range row {
			kind := element.Type
			if kind == gjson.False {
				kind = gjson.True
			}
			if kinds[i] == gjson.Null {
				kinds[i], uniform[i] = kind, kind != gjson.Null
			} else if kind != gjson.Null && kind != kinds[i] {
				uniform[i] = false
			}
		}
	}
	return uniform
}
