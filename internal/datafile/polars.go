package datafile

// polarsSample is the number of rows from which polars infers types unless it is told otherwise.
const polarsSample = 100

// takePolars is takePandas for polars.
func (c *call) takePolars(name string, value any) (ok bool, affected doubt) {
	none := value == nil
	switch name {
	case "low_memory", "rechunk", "n_threads", "batch_size", "cache", "storage_options", "parallel", "use_statistics", "memory_map":
		return true, noDoubt
	case "columns":
		return none || c.setSelection(value), aboutAll
	case "n_rows": // in text, it may look at more rows than it returns
		return none || c.format == parquetFormat && setCount(&c.maxRows, value), aboutRows
	case "ignore_errors", "try_parse_dates":
		return value == false, aboutValues
	}
	if c.format != csvFormat {
		return false, aboutAll
	}
	switch name {
	case "separator":
		return setByte(new(byte), value) && set(&c.separator, value), aboutSyntax
	case "has_header":
		if value == false {
			c.header = noHeader
		}
		return set(new(bool), value), aboutSyntax
	case "new_columns":
		return none || c.selection == nil && c.setNames(value), aboutAll
	case "comment_prefix":
		return none || setByte(&c.dialect.Comment, value), aboutSyntax
	case "quote_char":
		c.dialect.Quote = 0
		return none || setByte(&c.dialect.Quote, value), aboutSyntax
	case "skip_rows":
		return setCount(&c.skipRows, value) && (c.skipRows == 0 || c.dialect.Comment == 0), aboutSyntax
	case "encoding":
		if value == "utf8-lossy" {
			c.onBadBytes, value = "replace", "utf8"
		}
		return c.setEncoding(value), aboutSyntax
	case "truncate_ragged_lines":
		if value == true {
			c.onBadLines = "truncate"
		}
		return set(new(bool), value), aboutRows
	case "schema_overrides", "dtypes":
		return none || set(new(map[any]any), value) && c.setDtype(value), aboutValues
	case "null_values":
		return none || c.setMarkers(value), aboutValues
	case "decimal_comma":
		if value == true {
			c.notation.Decimal = ','
		}
		return set(new(bool), value), aboutValues
	case "infer_schema": // it is taken before infer_schema_length
		if value == false {
			c.sample = 0
		}
		return set(new(bool), value), aboutValues
	case "infer_schema_length":
		if none && c.sample > 0 {
			c.sample = allRows
		}
		return none || c.sample == 0 || setCount(&c.sample, value), aboutValues
	}
	return false, aboutAll
}
