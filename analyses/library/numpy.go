package library

var numpy = Table{Rows: []Row{
	{Names: "loadtxt genfromtxt fromfile", Op: Load, Params: "path", Returns: Array},
	{Names: "load", Op: Opaque, Returns: Unknown, Traits: Fetches},
	{Names: "save savez savez_compressed savetxt set_printoptions printoptions seterr errstate allclose array_equal " +
		"assert_allclose assert_array_equal assert_almost_equal dtype finfo iinfo issubdtype", Op: Output, Returns: Inert},
	{Names: "array asarray asanyarray asmatrix matrix ascontiguousarray fromiter", Op: Convert, Params: "object=X dtype", Returns: Array, Layout: Keeps},
	{Names: "zeros ones empty full eye identity linspace logspace geomspace meshgrid indices ndarray zeros_like " +
		"ones_like empty_like full_like triu_indices triu_indices_from frombuffer", Op: Generate, Returns: Array},
	{Names: "arange", Op: Generate, Returns: Array, Traits: Positions},
	{Names: "shape", Op: Describe, Returns: Shape},
	{Names: "size ndim", Op: Describe, Returns: Number},

	{Names: "abs absolute fabs cbrt square power exp exp2 expm1 sin cos tan arcsin arccos " +
		"arctan arctan2 sinh cosh tanh arcsinh radians degrees deg2rad rad2deg hypot floor ceil round round_ around rint trunc " +
		"sign clip maximum minimum add subtract multiply divide true_divide floor_divide mod negative reciprocal " +
		"copy real imag float16 float32 float64 int8 int16 int32 int64 uint8 " +
		"float float_ int int_ bool_ datetime64 timedelta64", Op: Map},
	{Names: "log log2 log10", Op: Map, Params: "x", Layout: Alters, Sense: NeedsPositive},
	{Names: "log1p", Op: Map, Params: "x", Layout: Alters, Sense: NeedsAboveMinusOne},
	{Names: "sqrt", Op: Map, Params: "x", Layout: Alters, Sense: NeedsNonNegative},
	{Names: "where select nan_to_num", Op: Map, Sense: Chooses},
	{Names: "isnan", Op: Map, Params: "x", Traits: Boolean, Layout: Alters, Sense: IsMissing},
	{Names: "isinf isfinite isclose logical_and logical_or logical_xor logical_not invert equal greater less", Op: Map, Traits: Boolean},
	{Names: "isin in1d", Op: Map, Params: "element=X", Traits: Boolean | Lookup},
	{Names: "digitize interp polyval", Op: Map, Traits: Lookup},
	{Names: "reshape ravel squeeze expand_dims atleast_2d pad", Op: Map, Params: "a _", Returns: Array, Traits: Mixes},
	{Names: "dot matmul", Op: Map, Params: "a b", Returns: Array, Traits: Mixes | Lookup},
	{Names: "transpose", Op: Transpose, Params: "a axes=axis", Returns: Array},
	{Names: "sort flip flipud", Op: Reorder, Params: "a axis", Returns: Array},
	{Names: "delete", Op: Drop, Params: "arr=X obj=labels axis", Returns: Array},
	{Names: "take", Op: Take, Params: "a indices axis", Returns: Array},
	{Names: "setdiff1d", Op: Without, Params: "ar1=X ar2", Traits: Positions},
	{Names: "split array_split vsplit", Op: Cut, Params: "ary=X indices_or_sections=n axis"},
	{Names: "repeat", Op: Oversample, Params: "a _ axis", Returns: Array},

	{Names: "mean average median std var", Op: Aggregate, Params: "a axis", Returns: Array, Sense: NeedsNumbers},
	{Names: "min max amin amax ptp sum prod product nanmean nanmedian nanstd nanvar nanmin nanmax " +
		"nansum argmax argmin any all count_nonzero", Op: Aggregate, Params: "a axis", Returns: Array},
	{Names: "percentile quantile nanpercentile nanquantile norm", Op: Aggregate, Params: "a _ axis", Returns: Array},
	{Names: "bincount histogram histogram2d polyfit inv pinv det trace svd eig eigh lstsq solve", Op: Aggregate, Params: "a", Returns: Array},
	{Names: "corrcoef cov", Op: Aggregate, Returns: Array, Traits: Relates, Learns: "correlations"},
	{Names: "unique", Op: Categories, Params: "ar=X", Returns: Array},
	{Names: "roll diff convolve sliding_window_view", Op: Window, Params: "a", Returns: Array},
	{Names: "cumsum cumprod gradient argsort triu tril diag outer fft searchsorted", Op: Borrow, Params: "a", Returns: Array},
	{Names: "nonzero flatnonzero argwhere", Op: Subset, Returns: Array, Traits: Positions},

	{Names: "concatenate", Op: Concat, Params: "arrays axis", Returns: Array},
	{Names: "append", Op: Concat, Params: "arr=X values axis", Returns: Array},
	{Names: "vstack row_stack r_", Op: Concat, Params: "tup", Returns: Array},
	{Names: "stack", Op: Convert, Params: "arrays axis", Returns: Array},
	{Names: "hstack column_stack dstack c_", Op: Join, Params: "tup", Returns: Array, Traits: Mixes},
	{Names: "insert tile hsplit resize extract fromarrays einsum tensordot swapaxes moveaxis rollaxis apply_along_axis rot90 fliplr", Op: Opaque, Returns: Array},
}}

var random = Table{Rows: []Row{
	{Names: "seed", Op: Seed, Params: "seed", Returns: Inert},
	{Names: "RandomState default_rng Random", Op: Same},
	{Names: "shuffle", Op: Reorder, Params: "x", Traits: InPlace | Random},
	{Names: "permutation", Op: Reorder, Params: "x", Returns: Array, Traits: Random | Positions},
	{Names: "choice sample choices", Op: Subset, Params: "a _", Returns: Array, Traits: Positions},
	{Names: "*", Op: Generate, Returns: Array, Traits: Random},
}}

// array falls back on frame, since a transformer can be set to return one.
var array = Table{Base: &frame, Rows: []Row{
	{Names: "shape", Op: Describe, Returns: Shape, Traits: Attribute},
	{Names: "size ndim dtype nbytes itemsize nnz device strides", Op: Describe, Returns: Number, Traits: Attribute},
	{Names: "T", Op: Transpose, Traits: Attribute},
	{Names: "transpose t permute swapaxes", Op: Transpose},
	{Names: "data values A flat real imag grad", Op: Map, Traits: Attribute},
	{Names: "copy", Op: Map, Layout: Keeps},
	{Names: "astype", Op: Map, Params: "dtype", Layout: Alters, Sense: Casts},
	{Names: "round clip tolist toarray todense tocsr tocsc tocoo item to cuda cpu numpy detach clone float " +
		"double long int type contiguous abs sqrt exp log pow add sub mul div clamp sigmoid multiply", Op: Map},
	{Names: "requires_grad_", Op: Map, Traits: Acts},
	{Names: "eq ne lt le gt ge", Op: Map, Traits: Boolean},
	{Names: "reshape view view_as flatten ravel squeeze unsqueeze", Op: Map, Params: "_ _ _ _ _", Traits: Mixes, Layout: Keeps},
	{Names: "dot mm matmul topk softmax", Op: Map, Traits: Mixes | Lookup},
	{Names: "mean std var min max ptp sum prod argmax argmin any all median norm", Op: Aggregate, Params: "axis"},
	{Names: "most_common", Op: Aggregate},
	{Names: "cumsum cumprod argsort nonzero", Op: Borrow},
	{Names: "take", Op: Take, Params: "indices axis"},
	{Names: "sort reverse", Op: Reorder, Traits: InPlace},
	{Names: "fill fill_ zero_", Op: Map, Traits: InPlace},
	{Names: "extend append", Op: Concat, Traits: InPlace},
	{Names: "backward", Op: Backward, Returns: Inert},
}}

var scipy = Table{Rows: []Row{
	{Names: "loadmat loadarff load_npz", Op: Opaque, Returns: Unknown},
	{Names: "zscore", Op: Rescale, Params: "a axis", Learns: "mean and variance"},
	{Names: "winsorize rankdata whiten", Op: Rescale, Params: "a"},
	{Names: "yeojohnson boxcox", Op: Rescale, Params: "x lmbda=bins", Returns: Bunch, Learns: "exponent"},
	{Names: "boxcox1p inv_boxcox inv_boxcox1p expit logit softmax erf pdf cdf ppf pmf", Op: Map},
	{Names: "csr_matrix csc_matrix coo_matrix lil_matrix csr_array", Op: Convert, Params: "arg1=X", Returns: Array},
	{Names: "hstack", Op: Join, Params: "blocks=X", Returns: Array, Traits: Mixes},
	{Names: "vstack", Op: Concat, Params: "blocks=X", Returns: Array},
	{Names: "skew kurtosis mode iqr sem gmean hmean describe", Op: Aggregate, Params: "a axis", Returns: Array},
	{Names: "pearsonr spearmanr kendalltau pointbiserialr chi2_contingency f_oneway ttest_ind linregress", Op: Aggregate,
		Returns: Array, Traits: Relates, Learns: "test statistics"},
	{Names: "shapiro normaltest kstest ks_2samp ttest_1samp ttest_rel mannwhitneyu levene linkage pdist cdist squareform " +
		"boxcox_normmax curve_fit fit svds entropy", Op: Aggregate, Returns: Array},
	{Names: "rvs", Op: Generate, Returns: Array},
	{Names: "probplot dendrogram randint uniform loguniform reciprocal expon norm", Op: Output, Returns: Inert},
}}
