package library

var outputs = Table{Rows: []Row{
	{Names: "run_line_magic run_cell_magic magic system", Op: Output, Returns: Inert, Traits: Quotes},
	{Names: "*", Op: Output, Returns: Inert},
}}

var plotting = Table{Base: &outputs, Rows: []Row{
	{Names: "display pprint", Op: Output, Returns: Inert, Traits: Peeks},
	{Names: "chdir", Op: Output, Returns: Inert, Traits: Moves},
	{Names: "imread", Op: Generate, Returns: Element},
}}

// seaborn took x and y first until version 0.12, and takes the data first since.
var seaborn = Table{Base: &plotting, Rows: []Row{
	{Names: "load_dataset", Op: Load, Params: "name=path", Returns: Frame, Layout: Publishes},
	{Names: "scatterplot lineplot relplot histplot kdeplot ecdfplot rugplot displot stripplot swarmplot boxplot violinplot " +
		"boxenplot pointplot barplot countplot catplot factorplot regplot residplot lmplot jointplot",
		Op: Output, Params: "x y", Returns: Inert, Layout: Plots, Keys: "x y hue col row style units weights"},
	{Names: "pairplot PairGrid FacetGrid JointGrid", Op: Output, Returns: Inert, Traits: EveryKey,
		Layout: Plots, Keys: "x y hue col row vars x_vars y_vars"},
}}

var plotlyExpress = Table{Base: &plotting, Rows: []Row{
	{Names: "scatter line area bar histogram box violin strip ecdf funnel density_heatmap density_contour scatter_3d line_3d",
		Op: Output, Params: "data_frame x y", Returns: Inert, Layout: Plots,
		Keys: "x y z color size symbol facet_row facet_col hover_name animation_frame"},
	{Names: "pie sunburst treemap choropleth scatter_geo scatter_mapbox scatter_matrix", Op: Output, Returns: Inert, Traits: EveryKey,
		Layout: Plots, Keys: "names values path color locations lat lon dimensions hover_name"},
}}

var plotter = Table{Rows: []Row{
	{Names: "__call__ line bar barh area scatter hexbin", Op: Output, Params: "x y", Returns: Inert, Layout: Plots, Keys: "x y"},
	{Names: "*", Op: Output, Returns: Inert},
}}
