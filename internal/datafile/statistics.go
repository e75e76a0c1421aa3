package datafile

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	parquet "github.com/parquet-go/parquet-go/format"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
	"nbcheck/internal/datafile/judge"
)

// prove finds a violation that the type and the statistics of a column show. They name no rows,
// and the count is the least that is certain.
func (p *parquetColumn) prove(test schema.Test, rows int, polars bool) *schema.Violation {
	if test.OnlyIfNumeric && p.kind != schema.Number {
		return nil
	}
	missing := 0
	for _, chunk := range p.chunks {
		missing += int(max(0, chunk.Statistics.NullCount))
	}
	switch test.Kind {
	case schema.Numeric, schema.Textual, schema.Temporal:
		wrong := map[schema.Kind][]schema.Type{
			schema.Numeric:  {schema.Text},
			schema.Textual:  {schema.Number, schema.Boolean, schema.Time},
			schema.Temporal: {schema.Number, schema.Boolean, schema.Text},
		}[test.Kind]
		if slices.Contains(wrong, p.kind) && missing < rows {
			return &schema.Violation{Count: rows - missing, Cause: fmt.Sprintf("the file gives it the type %s", p.kind)}
		}
		return nil
	case schema.Unique, schema.Date:
		return nil
	}
	breaks := func(v cell.Value) bool {
		pass := judge.New([]judge.Column{{}}, []schema.Expectation{{Condition: schema.Condition{Test: test}}})
		pass.Values(0, []cell.Value{v})
		return pass.Report().Violations[0] != nil
	}
	if missing > 0 && (!polars || test.Kind != schema.Integer) && breaks(cell.Value{Kind: cell.Missing}) {
		return &schema.Violation{Count: missing, Cause: "the file's statistics count missing values"}
	}
	for _, chunk := range p.chunks {
		s := chunk.Statistics
		for _, v := range []cell.Value{p.decode(s.MinValue, s.IsMinValueExact.V), p.decode(s.MaxValue, s.IsMaxValueExact.V)} {
			if v.Kind != cell.Missing && breaks(v) {
				return &schema.Violation{Count: 1, Cause: fmt.Sprintf("the file's statistics show the value `%s`", cell.Shown(v.Text))}
			}
		}
	}
	return nil
}

// decode reads a least or greatest value. Writers may shorten a string, and then say that it is not exact.
func (p *parquetColumn) decode(raw []byte, exact bool) cell.Value {
	integer, _ := p.element.LogicalType.Value.(*parquet.IntType)
	var number float64
	rough := false
	switch physical := p.element.Type.V; {
	case p.kind == schema.Text && exact && raw != nil:
		return cell.Of(string(raw))
	case p.kind != schema.Number || integer != nil && !integer.IsSigned:
		return cell.Value{Kind: cell.Unknown}
	case physical == parquet.Int32 && len(raw) == 4:
		number = float64(int32(binary.LittleEndian.Uint32(raw)))
	case physical == parquet.Int64 && len(raw) == 8:
		number = float64(int64(binary.LittleEndian.Uint64(raw)))
		rough = math.Abs(number) >= 1<<53
	case physical == parquet.Float && len(raw) == 4:
		number = float64(math.Float32frombits(binary.LittleEndian.Uint32(raw)))
		rough = number != math.Trunc(number)
	case physical == parquet.Double && len(raw) == 8:
		number = math.Float64frombits(binary.LittleEndian.Uint64(raw))
	default:
		return cell.Value{Kind: cell.Unknown}
	}
	v := cell.Of(number + 0) // writers give a least value of 0 as -0
	v.Rough = rough
	return v
}
