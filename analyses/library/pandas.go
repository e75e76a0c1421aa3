package library

var pandas = Table{Rows: []Row{
	{Names: "read_csv read_table read_excel read_json read_parquet read_feather read_fwf read_stata read_sas read_spss " +
		"read_orc read_xml read_hdf read_file", Op: Load, Params: "path", Returns: Frame},
	{Names: "read_sql read_sql_query read_sql_table read_gbq read_clipboard", Op: Opaque, Returns: Frame},
	{Names: "read_pickle read_html ExcelFile HDFStore", Op: Opaque, Returns: Unknown},
	{Names: "DataFrame GeoDataFrame from_dict from_records from_spmatrix", Op: Convert, Params: "data index columns", Returns: Frame},
	{Names: "Series Categorical array", Op: Convert, Params: "data index", Returns: Series},
	{Names: "Index MultiIndex DatetimeIndex PeriodIndex RangeIndex IntervalIndex from_tuples from_arrays from_product", Op: Map, Returns: Index},
	{Names: "date_range period_range bdate_range timedelta_range interval_range", Op: Generate, Returns: Index},
	{Names: "concat", Op: Concat, Params: "objs axis"},
	{Names: "merge merge_asof merge_ordered sjoin", Op: Join, Params: "left=X right _ _", Traits: Loosens},
	{Names: "to_datetime to_numeric to_timedelta Timestamp Timedelta DateOffset Period points_from_xy", Op: Map, Params: "arg=X"},
	{Names: "isnull isna notnull notna", Op: Map, Traits: Boolean},
	{Names: "cut", Op: Rescale, Params: "x bins", Learns: "range"},
	{Names: "qcut", Op: Rescale, Params: "x", Learns: "quantiles"},
	{Names: "get_dummies", Op: Encode, Params: "data _ _ _ columns", Returns: Frame},
	{Names: "factorize", Op: Encode, Params: "values=X", Returns: Bunch},
	{Names: "unique", Op: Categories, Params: "values=X", Returns: Array},
	{Names: "value_counts crosstab pivot_table", Op: Aggregate},
	{Names: "melt pivot wide_to_long json_normalize", Op: Opaque, Returns: Frame},
	{Names: "rolling_mean rolling_std ewma", Op: Window},
	{Names: "set_option reset_option get_option option_context scatter_matrix ExcelWriter Grouper NamedAgg " +
		"CategoricalDtype is_numeric_dtype is_string_dtype is_object_dtype is_integer_dtype is_float_dtype show_versions", Op: Output, Returns: Inert},
}}

var frame = Table{Rows: []Row{
	{Names: "values", Op: Map, Returns: Array, Traits: Attribute},
	{Names: "loc at ix", Op: Same, Returns: ByLabel, Traits: Attribute},
	{Names: "iloc iat", Op: Same, Returns: ByPosition, Traits: Attribute},
	{Names: "str dt cat", Op: Same, Returns: Accessor, Traits: Attribute},
	{Names: "shape", Op: Describe, Returns: Shape, Traits: Attribute},
	{Names: "size ndim empty dtype", Op: Describe, Returns: Number, Traits: Attribute},
	{Names: "columns dtypes", Op: Describe, Returns: Labels, Traits: Attribute},
	{Names: "keys", Op: Describe, Returns: Labels},
	{Names: "index", Op: Describe, Returns: Index, Traits: Attribute | Positions},
	{Names: "T", Op: Transpose, Traits: Attribute},
	{Names: "transpose", Op: Transpose},
	{Names: "plot style", Op: Output, Returns: Inert, Traits: Attribute},
	{Names: "info hist boxplot iplot memory_usage to_string to_html to_markdown to_latex to_sql to_clipboard to_pickle " +
		"to_hdf equals profile_report", Op: Output, Returns: Inert},
	{Names: "to_csv to_excel to_parquet to_feather to_json", Op: Save, Params: "path", Returns: Inert},

	{Names: "copy astype abs round clip clip_lower clip_upper where mask replace add sub subtract mul multiply div " +
		"divide truediv floordiv mod pow radd rsub rmul rdiv combine_first infer_objects convert_dtypes convert_objects " +
		"rename_axis to_period to_timestamp tz_localize tz_convert squeeze swaplevel droplevel to_crs compute", Op: Map},
	{Names: "isin", Op: Map, Traits: Boolean | Lookup},
	{Names: "isnull isna notnull notna between eq ne lt le gt ge", Op: Map, Traits: Boolean},
	{Names: "reset_index", Op: Map, Returns: Frame, Traits: Renumbers},
	{Names: "to_numpy as_matrix get_values to_records tolist to_list ravel flatten reshape item", Op: Map, Returns: Array},
	{Names: "to_frame", Op: Map, Returns: Frame},
	{Names: "to_dict dot", Op: Map, Traits: Mixes | Lookup},
	{Names: "add_prefix add_suffix set_axis", Op: Map, Traits: Mixes},
	{Names: "select_dtypes _get_numeric_data filter align", Op: Map, Traits: Loosens},
	{Names: "update", Op: Map, Traits: InPlace},
	{Names: "fillna", Op: Fill, Params: "value"},
	{Names: "apply progress_apply parallel_apply transform", Op: Apply, Params: "func axis"},
	{Names: "map applymap", Op: Apply, Params: "func", Traits: OnElements},
	{Names: "pipe", Op: Apply, Params: "func", Traits: OnWhole},
	{Names: "iterrows itertuples", Op: Map, Returns: Array},
	{Names: "items iteritems", Op: Map, Returns: Bunch, Traits: Mixes},

	{Names: "drop", Op: Drop, Params: "labels axis"},
	{Names: "set_index", Op: DropColumns, Params: "keys=columns"},
	{Names: "get", Op: SelectColumns, Params: "key=columns"},
	{Names: "pop", Op: Pop, Params: "item=columns"},
	{Names: "insert", Op: SetColumns, Params: "_ column value", Traits: InPlace},
	{Names: "assign", Op: Assign},
	{Names: "rename", Op: RenameColumns, Params: "mapper"},

	{Names: "head", Op: Head, Params: "n"},
	{Names: "tail", Op: Tail, Params: "n"},
	{Names: "sample", Op: Sample, Params: "n frac replace", Traits: Random},
	{Names: "dropna", Op: Trim, Params: "axis"},
	{Names: "drop_duplicates asfreq", Op: Trim},
	{Names: "query nlargest nsmallest first last truncate between_time at_time xs", Op: Subset},
	{Names: "reindex reindex_like", Op: Subset, Traits: Loosens},
	{Names: "take", Op: Take, Params: "indices axis"},
	{Names: "sort_values sort_index sort", Op: Reorder},
	{Names: "explode melt pivot stack unstack", Op: Opaque},

	{Names: "mean median mode std var sem mad min max sum prod skew kurt kurtosis count nunique any all " +
		"idxmax idxmin argmax argmin", Op: Aggregate, Params: "axis"},
	{Names: "quantile", Op: Aggregate, Params: "q=_ axis"},
	{Names: "describe value_counts pivot_table agg aggregate", Op: Aggregate},
	{Names: "corr corrwith cov autocorr", Op: Aggregate, Traits: Relates, Learns: "correlations"},
	{Names: "rank", Op: Rescale, Params: "axis", Learns: "ranks"},
	{Names: "unique", Op: Categories, Returns: Array},
	{Names: "factorize", Op: Encode, Returns: Bunch},
	{Names: "shift", Op: Window},
	{Names: "diff pct_change", Op: Window, Traits: Trailing},
	{Names: "cumsum cumprod cummax cummin ffill bfill pad backfill interpolate argsort", Op: Borrow},
	{Names: "eval", Op: Borrow, Traits: Mixes}, // its string is not read
	{Names: "duplicated", Op: Borrow, Traits: Boolean},
	{Names: "rolling expanding ewm", Op: Map, Params: "_ _ _ _ _ closed=strategy", Returns: Rolling},
	{Names: "groupby resample", Op: Same, Returns: Groups},

	{Names: "append", Op: Concat},
	{Names: "join merge", Op: Join, Params: "right _ _", Traits: Loosens},
}}

var series = Table{Base: &frame, Rows: []Row{
	{Names: "apply progress_apply parallel_apply", Op: Apply, Params: "func", Traits: OnElements},
	{Names: "items iteritems", Op: Map, Returns: Array},
	{Names: "to_dict rename", Op: Map},
	{Names: "name", Op: Describe, Returns: Labels, Traits: Attribute},
	{Names: "keys", Op: Describe, Returns: Index, Traits: Positions},
	{Names: "is_unique hasnans is_monotonic_increasing", Op: Aggregate, Returns: Number, Traits: Attribute},
}}

var accessor = Table{Rows: []Row{
	{Names: "codes", Op: Encode, Returns: Series, Traits: Attribute},
	{Names: "categories", Op: Categories, Returns: Array, Traits: Attribute},
	{Names: "get_dummies", Op: Encode, Returns: Frame, Traits: Mixes},
	{Names: "contains startswith endswith match isdigit isnumeric isalpha", Op: Map, Returns: Series, Traits: Boolean},
	{Names: "*", Op: Map, Returns: Series},
}}

var rolling = Table{Rows: []Row{{Names: "*", Op: Window, Returns: Frame, Traits: Trailing}}}

var groups = Table{Rows: []Row{
	{Names: "mean median std var sem min max quantile sum prod skew count size nunique first last any all idxmax idxmin " +
		"describe value_counts agg aggregate corr ohlc unique nth", Op: Aggregate, Returns: Frame},
	{Names: "apply", Op: Apply, Params: "func", Returns: Frame},
	{Names: "transform", Op: Apply, Params: "func", Returns: Frame, Traits: Broadcasts},
	{Names: "rank", Op: Rescale, Returns: Frame, Learns: "ranks"},
	{Names: "ngroup", Op: Encode, Returns: Series, Traits: Mixes},
	{Names: "shift diff pct_change", Op: Window, Returns: Frame},
	{Names: "rolling expanding ewm", Op: Map, Params: "_ _ _ _ _ closed=strategy", Returns: Rolling},
	{Names: "cumsum cumprod cummax cummin cumcount ffill bfill pad interpolate fillna asfreq", Op: Borrow, Returns: Frame},
	{Names: "head tail filter get_group sample nlargest", Op: Subset, Returns: Frame},
	{Names: "resample", Op: Same},
	{Names: "plot groups", Op: Output, Returns: Inert, Traits: Attribute},
	{Names: "hist boxplot", Op: Output, Returns: Inert},
}}

var labels = Table{Rows: []Row{{Names: "*", Op: Map, Returns: Labels}}}

var index = Table{Rows: []Row{
	{Names: "values", Op: Map, Traits: Attribute | Positions},
	{Names: "tolist to_list to_numpy copy astype", Op: Map, Traits: Positions},
	{Names: "shape", Op: Describe, Returns: Shape, Traits: Attribute},
	{Names: "min max", Op: Describe, Returns: Number},
	{Names: "isin duplicated", Op: Map, Returns: Array, Traits: Boolean | Lookup},
	{Names: "difference drop", Op: Without, Traits: Positions},
	{Names: "*", Op: Map},
}}
