package library

import (
	"slices"
	"strings"
	"sync"
)

// IsFrameAttribute reports whether `df.name` can mean something other than a column: a public attribute or method of
// a DataFrame, a row, a grouping, a window or a resampler in some version of pandas, or of a GeoDataFrame.
func IsFrameAttribute(name string) bool {
	frameAttributes.once.Do(func() {
		frameAttributes.sorted = strings.Fields(pandasAttributes + geopandasAttributes)
		slices.Sort(frameAttributes.sorted)
	})
	_, found := slices.BinarySearch(frameAttributes.sorted, name)
	return found
}

var frameAttributes struct {
	once   sync.Once
	sorted []string
}

// pandasAttributes unites what dir() lists in pandas 0.20, 0.25, 1.5, 2.3 and 3.0.
const pandasAttributes = `
T abs add add_prefix add_suffix adjust agg aggregate align all alpha any append apply applymap argmax argmin argsort
array as_blocks as_index as_matrix asfreq asobject asof assign astype at at_time attrs autocorr ax axes axis
backfill base between between_time bfill binner blocks bool boxplot case_when cat center clip clip_lower clip_upper
closed columns com combine combine_first compare compound compress consolidate convert_dtypes convert_objects copy
corr corrwith count cov cumcount cummax cummin cumprod cumsum data describe diff div divide divmod dot drop
drop_duplicates droplevel dropna dt dtype dtypes duplicated empty eq equals eval ewm exclusions expanding explode
factorize ffill fillna filter first first_valid_index flags floordiv freq from_array from_arrow from_csv from_dict
from_items from_records ftype ftypes ge get get_dtype_counts get_ftype_counts get_group get_value get_values
group_keys groupby grouper groups gt halflife hasnans head hist iat idxmax idxmin ignore_na iloc imag include_groups
index indices infer_objects info insert interpolate is_copy is_datetimelike is_freq_type is_monotonic
is_monotonic_decreasing is_monotonic_increasing is_unique isetitem isin isna isnull item items itemsize iteritems
iterrows itertuples ix join keys kind kurt kurtosis last last_valid_index le level list loc lookup lt mad map mask
max mean median melt memory_usage merge method min min_periods mod mode mul multiply mutated name nbytes ndim ne
nearest ngroup ngroups nlargest nonzero notna notnull nsmallest nth nunique obj observed ohlc on online pad
pct_change pipe pivot pivot_table plot pop pow prod product ptp put quantile query radd rank ravel rdiv rdivmod real
reindex reindex_axis reindex_like rename rename_axis reorder_levels repeat replace resample reset_index reshape
rfloordiv rmod rmul rolling round rpow rsub rtruediv sample searchsorted select select_dtypes sem set_axis set_flags
set_index set_value shape shift size skew slice_shift sort sort_index sort_values sortlevel span sparse squeeze
stack std step str strides struct style sub subtract sum swapaxes swaplevel tail take times to_clipboard to_csv
to_dense to_dict to_excel to_feather to_frame to_gbq to_hdf to_html to_iceberg to_json to_latex to_list to_markdown
to_msgpack to_numpy to_orc to_panel to_parquet to_period to_pickle to_records to_sparse to_sql to_stata to_string
to_timestamp to_xarray to_xml tolist transform transpose truediv truncate tshift tz_convert tz_localize unique
unstack update valid validate value_counts values var view vol where win_freq win_type window xs
`

// geopandasAttributes is what GeoPandas 1.2 adds.
const geopandasAttributes = `
active_geometry_name affine_transform area boundary bounds buffer build_area centroid clip_by_rect concave_hull
constrained_delaunay_triangles contains contains_properly convex_hull count_coordinates count_geometries
count_interior_rings covered_by covers crosses crs cx delaunay_triangles difference disjoint dissolve distance
dwithin envelope estimate_utm_crs explore exterior extract_unique_points force_2d force_3d frechet_distance
from_features from_file from_postgis geom_equals geom_equals_exact geom_equals_identical geom_type geometry
get_coordinates get_geometry get_precision has_m has_sindex has_z hausdorff_distance hilbert_distance interiors
intersection intersection_all intersects invalid_coverage_edges is_ccw is_closed is_empty is_ring is_simple is_valid
is_valid_coverage is_valid_reason iterfeatures length line_merge make_grid make_valid maximum_inscribed_circle
minimum_bounding_circle minimum_bounding_radius minimum_clearance minimum_clearance_line minimum_rotated_rectangle
normalize offset_curve orient_polygons overlaps overlay polygonize project relate relate_pattern
remove_repeated_points rename_geometry representative_point reverse rotate sample_points scale segmentize set_crs
set_geometry set_precision shared_paths shortest_line simplify simplify_coverage sindex sjoin sjoin_nearest snap
symmetric_difference to_arrow to_crs to_file to_geo_dict to_postgis to_wkb to_wkt total_bounds touches translate
type unary_union union union_all voronoi_polygons within
`
