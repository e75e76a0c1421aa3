package datafile

import "slices"

// takePandas follows one argument. If it cannot, it says what that affects.
func (c *call) takePandas(name string, value any) (ok bool, affected doubt) {
	none := value == nil
	switch name {
	case "memory_map", "storage_options", "verbose", "float_precision", "warn_bad_lines", "cache_dates", "dayfirst",
		"date_format", "infer_datetime_format", "keep_date_col", "precise_float", "date_unit", "use_threads":
		return true, noDoubt
	case "low_memory":
		set(&c.inChunks, value)
		return true, noDoubt
	case "engine":
		return none || c.format == excelFormat || set(&c.engine, value), aboutSyntax
	case "chunksize", "iterator", "squeeze":
		return none || value == false, aboutAll
	case "compression":
		if none {
			value = ""
		}
		return set(&c.compression, value), aboutSyntax
	case "encoding":
		return none || c.setEncoding(value), aboutSyntax
	case "encoding_errors":
		return none || setOneOf(&c.onBadBytes, value, "strict", "replace", "ignore"), aboutSyntax
	case "nrows":
		return none || setCount(&c.maxRows, value), c.ifJSON(aboutSyntax, aboutRows)
	case "dtype":
		return none || c.setDtype(value), aboutValues
	case "dtype_backend", "use_nullable_dtypes":
		return false, aboutValues
	}
	switch c.format {
	case jsonFormat:
		return c.takeJSON(name, value)
	case parquetFormat:
		if name == "filters" {
			return none, aboutRows
		}
		return name == "columns" && (none || c.setSelection(value)), aboutAll
	case excelFormat:
		if name == "sheet_name" {
			return setLabel(&c.sheet, value), aboutAll
		} else if letters, ok := value.(string); ok && name == "usecols" {
			value = positionsOfLetters(letters)
		} else if name == "comment" {
			return none, aboutSyntax
		}
	}
	return c.takeGrid(name, value)
}

func (c *call) ifJSON(then, otherwise doubt) doubt {
	if c.format == jsonFormat {
		return then
	}
	return otherwise
}

func (c *call) takeJSON(name string, value any) (ok bool, affected doubt) {
	switch name {
	case "orient":
		return value == nil || setOneOf(&c.orient, value, "records", "columns", "split"), aboutAll
	case "lines":
		return set(&c.lines, value), aboutAll
	case "typ":
		return value == "frame", aboutAll
	case "convert_axes":
		return true, noDoubt
	case "convert_dates", "keep_default_dates":
		return set(new(bool), value), aboutValues
	}
	return false, aboutAll
}

// takeGrid has the arguments that read_csv and read_excel share.
func (c *call) takeGrid(name string, value any) (ok bool, affected doubt) {
	none := value == nil
	switch name {
	case "header":
		if none {
			c.header = noHeader
		}
		return none || value == "infer" || setCount(&c.header, value), aboutSyntax
	case "names":
		return none || c.setNames(value), aboutAll
	case "index_col":
		c.neverIndex, c.indexListed = value == false, set(new([]any), value)
		return none || c.neverIndex || setList(&c.index, asList(value), setLabel), aboutAll
	case "usecols":
		return none || c.setSelection(value), aboutAll
	case "skiprows":
		ok = none || setCount(&c.skipRows, value) || setList(&c.skipListed, value, setCount)
		slices.Sort(c.skipListed)
		return ok, aboutSyntax
	case "skipfooter":
		return setCount(&c.skipFooter, value), aboutRows
	case "parse_dates": // nested lists join columns
		return none || set(&c.indexDates, value) || setList(&c.dates, value, setLabel), aboutAll
	case "date_parser":
		return none, aboutValues
	case "converters":
		return none || set(&c.converters, value), aboutValues
	case "na_values":
		return none || c.setMarkers(value), aboutValues
	case "keep_default_na":
		return set(&c.defaultMarkers, value), aboutValues
	case "na_filter":
		return set(&c.filterMarkers, value), aboutValues
	case "decimal":
		return setByte(&c.notation.Decimal, value), aboutValues
	case "thousands":
		return none || setByte(&c.notation.Thousands, value), aboutValues
	case "true_values":
		return none || setList(&c.notation.True, value, setWord), aboutValues
	case "false_values":
		return none || setList(&c.notation.False, value, setWord), aboutValues
	}
	return c.takeCSV(name, value)
}

func (c *call) takeCSV(name string, value any) (ok bool, affected doubt) {
	d, none := &c.dialect, value == nil
	switch name {
	case "sep", "delimiter":
		return none && name == "delimiter" || set(&c.separator, value), aboutSyntax
	case "delim_whitespace":
		return set(&d.Whitespace, value), aboutSyntax
	case "comment":
		return none || setByte(&d.Comment, value), aboutSyntax
	case "quotechar":
		return setByte(&d.Quote, value), aboutSyntax
	case "escapechar":
		return none || setByte(&d.Escape, value), aboutSyntax
	case "doublequote":
		return setNot(&d.SingleQuotes, value), aboutSyntax
	case "skip_blank_lines":
		return setNot(&d.KeepBlankLines, value), aboutSyntax
	case "skipinitialspace":
		return set(&d.SkipInitialSpace, value), aboutSyntax
	case "quoting": // it is taken after quotechar
		const minimal, all, nonNumeric, never = 0.0, 1.0, 2.0, 3.0
		switch value {
		case never:
			d.Quote = 0
		case nonNumeric:
			return false, aboutValues
		}
		return value == minimal || value == all || value == never, aboutSyntax
	case "on_bad_lines":
		return setOneOf(&c.onBadLines, value, "error", "warn", "skip"), aboutRows
	case "error_bad_lines":
		if value == false {
			c.onBadLines = "skip"
		}
		return set(new(bool), value), aboutRows
	case "lineterminator", "dialect":
		return none, aboutSyntax
	}
	return false, aboutAll
}
