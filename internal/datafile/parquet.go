package datafile

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	parquet "github.com/parquet-go/parquet-go/format"
	"github.com/tidwall/gjson"

	"nbcheck/analyses/schema"
)

// maxFooter bounds the part of a Parquet file that describes it.
const maxFooter = 64 << 20

// parquetColumn is a field at the top of a Parquet file's schema.
type parquetColumn struct {
	element parquet.SchemaElement
	kind    schema.Type
	chunks  []parquet.ColumnMetaData // one for each group of rows; none if it is nested
}

func readFooter(in input) (*parquet.FileMetaData, error) {
	var trailer [8]byte
	if _, err := in.ReadAt(trailer[:], in.size-8); err != nil || string(trailer[4:]) != "PAR1" {
		return nil, errDamaged
	}
	size := int64(binary.LittleEndian.Uint32(trailer[:]))
	if size > in.size-8 {
		return nil, errDamaged
	} else if size > maxFooter {
		return nil, errTooLarge
	}
	footer := make([]byte, size)
	var metadata parquet.FileMetaData
	if _, err := in.ReadAt(footer, in.size-8-size); err != nil || thrift.Unmarshal(new(thrift.CompactProtocol), footer, &metadata) != nil || len(metadata.Schema) == 0 {
		return nil, errDamaged
	}
	return &metadata, nil
}

func (c *call) openParquet(in input) (*table, error) {
	metadata, err := readFooter(in)
	if err != nil {
		return nil, err
	}
	labels, columns := parquetColumns(metadata)
	if len(columns) < len(labels) || hasPositions(c.selection) && !c.polars {
		return nil, errShape
	}
	index, err := applyNotes(metadata, columns)
	if c.polars {
		index = nil
	} else if err != nil {
		return nil, err
	}
	t, err := c.arrange(labels, 0)
	if err != nil {
		return nil, err
	}
	t.Found = labels
	t.Columns = slices.DeleteFunc(t.Columns, func(column schema.Column) bool { return slices.Contains(index, column.Name) })
	if names := namesIn(c.selection); names != nil {
		slices.SortFunc(t.Columns, func(a, b schema.Column) int { return slices.Index(names, a.Name) - slices.Index(names, b.Name) })
	}
	for _, name := range index {
		if strings.HasPrefix(name, "__index_level_") {
			name = ""
		}
		t.Index = append(t.Index, name)
	}
	if c.doubt != noDoubt && c.doubt != aboutRows {
		return t, nil
	}
	for i, column := range t.Columns {
		t.Columns[i].Type = columns[column.Name].kind
	}
	for i, column := range t.columns {
		t.columns[i].Type = columns[column.Name].kind
	}
	t.prove = func(e schema.Expectation) *schema.Violation {
		loaded := slices.ContainsFunc(t.Columns, func(column schema.Column) bool { return column.Name == e.Column }) || slices.Contains(index, e.Column)
		if !loaded || columns[e.Column] == nil || metadata.NumRows <= 0 || int64(c.maxRows) < metadata.NumRows ||
			len(e.Steps) > 0 || len(e.Where) > 0 || e.From > 0 || e.To > 0 {
			return nil
		}
		return columns[e.Column].prove(e.Test, int(metadata.NumRows), c.polars)
	}
	return t, nil
}

func parquetColumns(metadata *parquet.FileMetaData) (labels []string, columns map[string]*parquetColumn) {
	columns = map[string]*parquetColumn{}
	nested := 0 // elements that are still to come below the current field
	for _, element := range metadata.Schema[1:] {
		if nested == 0 {
			labels, columns[element.Name] = append(labels, element.Name), &parquetColumn{element: element, kind: parquetType(element)}
			nested++
		}
		nested += int(element.NumChildren.V) - 1
	}
	for _, group := range metadata.RowGroups {
		for _, chunk := range group.Columns {
			if path := chunk.MetaData.PathInSchema; len(path) == 1 && columns[path[0]] != nil {
				columns[path[0]].chunks = append(columns[path[0]].chunks, chunk.MetaData)
			}
		}
	}
	return labels, columns
}

// parquetType leaves out dates and decimals, which pandas loads as Python objects.
func parquetType(e parquet.SchemaElement) schema.Type {
	if !e.Type.Valid || e.RepetitionType.V == parquet.Repeated {
		return schema.Unknown
	}
	switch e.LogicalType.Value.(type) {
	case *parquet.StringType:
		return schema.Text
	case *parquet.TimestampType:
		return schema.Time
	case *parquet.IntType:
		return schema.Number
	case nil:
	default:
		return schema.Unknown
	}
	switch physical := e.Type.V; {
	case e.ConvertedType.Valid && e.ConvertedType.V == deprecated.UTF8:
		return schema.Text
	case e.ConvertedType.Valid:
	case physical == parquet.Boolean:
		return schema.Boolean
	case physical == parquet.Int96:
		return schema.Time
	case physical == parquet.Int32 || physical == parquet.Int64 || physical == parquet.Float || physical == parquet.Double:
		return schema.Number
	}
	return schema.Unknown
}

// applyNotes follows what the writer added to the schema, and returns the levels of pandas' index.
func applyNotes(metadata *parquet.FileMetaData, columns map[string]*parquetColumn) (index []string, err error) {
	notes := map[string]string{}
	for _, entry := range metadata.KeyValueMetadata {
		notes[entry.Key] = entry.Value
	}
	if notes["pandas"] != "" {
		return applyPandasNotes(gjson.Parse(notes["pandas"]), columns)
	}
	// Arrow's own schema may make integers durations, and strings categories. Only polars marks the latter in plain text.
	arrow, _ := base64.StdEncoding.DecodeString(notes["ARROW:schema"])
	categories := !strings.HasPrefix(metadata.CreatedBy, "Polars") || bytes.Contains(arrow, []byte("_PL_")) || bytes.Contains(arrow, []byte("POLARS."))
	for _, column := range columns {
		if len(arrow) > 0 && (column.kind == schema.Text && categories || column.element.Type.V == parquet.Int64 && column.element.LogicalType.Value == nil) {
			column.kind = schema.Unknown
		}
	}
	return nil, nil
}

// applyPandasNotes follows what to_parquet wrote about the table, and returns the levels of its index.
func applyPandasNotes(notes gjson.Result, columns map[string]*parquetColumn) (index []string, err error) {
	for _, level := range notes.Get("index_columns").Array() {
		if name := level.Get("name"); level.Type == gjson.String {
			index = append(index, level.Str)
		} else if name.Type == gjson.String && columns[name.Str] == nil { // a range, which has no column
			index = append(index, name.Str)
		}
	}
	for _, note := range notes.Get("columns").Array() {
		column := columns[cmp.Or(note.Get("field_name").Str, note.Get("name").Str)]
		switch dtype := note.Get("numpy_type").Str; {
		case column == nil:
		case note.Get("pandas_type").Str == "categorical" && column.kind == schema.Text:
			column.kind = schema.Category
		case dtype != "object" && schema.TypeOf(dtype) != column.kind: // a period, say, or a duration
			column.kind = schema.Unknown
		}
	}
	levels := notes.Get("column_indexes").Array()
	if len(levels) > 1 || len(levels) == 1 && !slices.Contains([]string{"unicode", "object", "string", "empty"}, levels[0].Get("pandas_type").Str) {
		return nil, errShape // its labels are not strings
	}
	return index, nil
}
