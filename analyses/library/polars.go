package library

var polars = Table{Rows: []Row{
	{Names: "read_csv read_parquet read_json read_ndjson read_excel read_ipc read_avro scan_csv scan_parquet scan_ndjson scan_ipc",
		Op: Load, Params: "source", Returns: PolarsFrame, Layout: Parses},
	{Names: "DataFrame LazyFrame from_dict from_dicts", Op: Convert, Params: "data schema=columns", Returns: PolarsFrame, Layout: Builds},
	{Names: "Series from_pandas from_numpy from_arrow", Op: Convert, Params: "data", Returns: PolarsFrame},
	{Names: "concat", Op: Concat, Params: "items=X how=axis", Returns: PolarsFrame, Layout: Stacks},
	{Names: "col", Op: Column, Returns: Expression},
	{Names: "all exclude numeric string by_dtype", Op: Column, Returns: Expression, Traits: Loosens},
	{Names: "lit when concat_str sum_horizontal mean_horizontal min_horizontal max_horizontal coalesce", Op: Map, Returns: Expression},
	{Names: "len count", Op: Describe, Returns: Expression, Layout: Counts},
}}

// polarsColumn holds what a series and an expression share.
var polarsColumn = Table{Rows: []Row{
	{Names: "mean median mode std var min max quantile sum product count n_unique null_count skew kurtosis value_counts " +
		"describe first last any all", Op: Aggregate},
	{Names: "rank qcut", Op: Rescale, Learns: "ranks"},
	{Names: "shift diff pct_change rolling_mean rolling_sum rolling_std rolling_min rolling_max rolling_median ewm_mean", Op: Window},
	{Names: "cum_sum cum_prod cum_min cum_max cum_count forward_fill backward_fill interpolate", Op: Borrow},
	{Names: "cast", Op: Map, Params: "dtype", Sense: Casts},
	{Names: "abs round clip log log1p log10 exp sqrt pow replace cut fill_nan clone rechunk item", Op: Map},
	{Names: "replace_strict", Op: Map, Params: "old", Sense: Translates},
	{Names: "fill_null", Op: Fill, Params: "value strategy"},
	{Names: "is_null is_not_null is_nan is_between not_", Op: Map, Traits: Boolean},
	{Names: "is_in", Op: Map, Traits: Boolean | Lookup},
	{Names: "map_elements", Op: Apply, Params: "function=func", Traits: OnElements},
	{Names: "str dt list", Op: Same, Traits: Attribute},
	{Names: "alias", Op: RenameColumns, Params: "name=columns"},
}}

var polarsExpression = Table{Base: &polarsColumn, Rows: []Row{
	{Names: "over when then otherwise to_lowercase to_uppercase strip_chars contains starts_with len_chars " +
		"strptime year month day weekday hour", Op: Map},
	{Names: "to_date to_datetime", Op: Map, Params: "format", Sense: ParsesDates},
	// These change the names of the columns.
	{Names: "suffix prefix keep_name map_alias exclude", Op: Map, Traits: Mixes},
	{Names: "name", Op: Map, Traits: Attribute | Mixes},
	{Names: "struct pipe", Op: Opaque, Returns: Expression, Traits: Mixes},
	{Names: "*", Op: Opaque, Returns: Expression},
}}

var polarsFrame = Table{Base: &polarsColumn, Rows: []Row{
	{Names: "shape", Op: Describe, Returns: Shape, Traits: Attribute},
	{Names: "height width", Op: Describe, Returns: Number, Traits: Attribute},
	{Names: "columns", Op: Describe, Returns: Labels, Traits: Attribute, Layout: Lists},
	{Names: "dtypes schema", Op: Describe, Returns: Labels, Traits: Attribute},
	{Names: "lazy collect clone rechunk", Op: Map, Layout: Keeps},
	{Names: "to_series to_frame", Op: Map},
	{Names: "with_row_index", Op: Map, Params: "name", Layout: NumbersRows},
	{Names: "insert_column replace_column", Op: Compute, Traits: Acts, Layout: Splices},
	{Names: "to_numpy to_list to_torch", Op: Map, Returns: Array, Layout: Keeps},
	{Names: "to_pandas", Op: Map, Returns: Frame, Layout: Alters},
	{Names: "fill_null fill_nan", Op: Fill, Params: "value strategy", Layout: Alters},
	{Names: "unpivot", Op: Opaque, Params: "on", Layout: Melts, Keys: "on index"},
	{Names: "melt", Op: Opaque, Params: "id_vars value_vars variable_name value_name", Layout: Melts, Keys: "id_vars value_vars"},
	{Names: "pivot", Op: Opaque, Params: "on", Layout: Pivots, Keys: "on index values"},
	{Names: "to_dummies", Op: Encode, Params: "columns", Traits: Loosens, Layout: Dummies, Keys: "columns"},
	{Names: "select", Op: Compute},
	{Names: "with_columns", Op: Compute, Traits: Adds},
	{Names: "get_column", Op: SelectColumns, Params: "name=columns"},
	{Names: "drop", Op: DropColumns},
	{Names: "drop_in_place", Op: Pop, Params: "name=columns"},
	{Names: "rename", Op: RenameColumns, Params: "mapping=columns"},
	{Names: "filter", Op: Mask, Layout: Keeps},
	{Names: "head limit", Op: Head, Params: "n", Traits: Peeks, Layout: Keeps},
	{Names: "tail", Op: Tail, Params: "n", Traits: Peeks, Layout: Keeps},
	{Names: "sample", Op: Sample, Params: "n", Traits: Random | Peeks, Layout: Keeps},
	{Names: "slice gather", Op: Subset, Layout: Keeps},
	{Names: "top_k bottom_k", Op: Subset, Layout: Keeps, Keys: "by"},
	{Names: "drop_nulls drop_nans unique", Op: Trim, Params: "subset", Traits: EveryKey, Layout: Keeps, Keys: "subset"},
	{Names: "sort", Op: Reorder, Params: "by by by by", Layout: Keeps, Keys: "by"},
	{Names: "reverse", Op: Reorder, Layout: Keeps},
	{Names: "describe null_count", Op: Aggregate, Traits: Peeks},
	{Names: "corr", Op: Aggregate, Traits: Relates, Learns: "correlations"},
	{Names: "group_by groupby", Op: Same, Params: "by by by by", Returns: PolarsGroups, Layout: GroupsBy, Keys: "by"},
	{Names: "group_by_dynamic", Op: Same, Returns: PolarsGroups},
	{Names: "vstack", Op: Concat, Layout: Stacks},
	{Names: "join", Op: Join, Params: "other on how", Traits: Loosens, Layout: Merges},
	{Names: "join_asof hstack", Op: Join, Params: "other _", Traits: Loosens},
	{Names: "pipe", Op: Apply, Params: "function=func", Traits: OnWhole},
	{Names: "write_csv write_parquet write_json write_excel sink_parquet sink_csv", Op: Save, Params: "file", Returns: Inert},
	{Names: "plot", Op: Output, Returns: Inert, Traits: Attribute},
	{Names: "glimpse", Op: Output, Returns: Inert, Traits: Peeks},
}}

var polarsGroups = Table{Rows: []Row{
	{Names: "agg", Op: Aggregate, Returns: PolarsFrame, Layout: Summarises},
	{Names: "mean median min max sum first last n_unique quantile", Op: Aggregate, Returns: PolarsFrame, Layout: Reduces},
	{Names: "len count", Op: Aggregate, Params: "name", Returns: PolarsFrame, Layout: Counts},
}}
