package library

// builtins serves a built-in function that is given data. What one does to Python's own values is in the interpreter.
var builtins = Table{Rows: []Row{
	{Names: "print display", Op: Output, Returns: Inert, Traits: Peeks},
	{Names: "input raw_input", Op: Ask, Returns: Unknown},
	{Names: "open help exit quit get_ipython __import__", Op: Output, Returns: Inert},
	{Names: "eval", Op: Opaque, Returns: Unknown, Traits: Reflects},
	{Names: "globals locals vars exec execfile runfile", Op: Opaque, Returns: Unknown, Traits: Reflects | Acts}, // they can bind names
	{Names: "len", Op: Describe, Returns: Number},
	{Names: "type isinstance issubclass hasattr callable id dir", Op: Describe, Returns: Number},
	{Names: "sum min max any all", Op: Aggregate, Returns: Number},
	{Names: "set frozenset", Op: Categories},
	{Names: "sorted reversed", Op: Reorder},
	{Names: "list tuple", Op: Map, Layout: Lists},
	{Names: "dict iter abs round int float str bool repr pow divmod format ord chr hash complex bytes slice", Op: Map},
	{Names: "next", Op: Subset},
	{Names: "range", Op: Generate, Returns: Index, Traits: Positions},
	{Names: "object Exception ValueError TypeError KeyError IndexError RuntimeError NotImplementedError ImportError " +
		"FileNotFoundError AssertionError StopIteration", Op: Output, Returns: Inert},
}}

var standard = Table{Rows: []Row{
	{Names: "load loads reduce deque namedtuple", Op: Opaque, Returns: Unknown},
	{Names: "dump dumps", Op: Output, Returns: Inert},
	{Names: "copy deepcopy", Op: Map},
	{Names: "tqdm tqdm_notebook", Op: Same},
	{Names: "trange", Op: Generate, Returns: Index, Traits: Positions},
	{Names: "mean median mode stdev variance pstdev Counter", Op: Aggregate, Params: "data"},
}}

var rowWise = Table{Rows: []Row{{Names: "*", Op: Map, Traits: Mixes}}}

// foreign serves libraries that bring in data from elsewhere, and change none of their arguments.
var foreign = Table{Rows: []Row{{Names: "*", Op: Opaque, Returns: Unknown, Traits: Quotes}}}

var images = Table{Rows: []Row{
	{Names: "imread open load", Op: Generate, Returns: Element},
	{Names: "imshow imwrite imsave waitKey destroyAllWindows", Op: Output, Returns: Inert},
	{Names: "*", Op: Map},
}}

// unknown serves objects of a class that no table knows. It trusts only the protocols that all libraries
// share, and what it tells can show a leak but never prove that there is none.
var unknown = Table{Base: &frame, Rows: []Row{
	{Names: "fit fit_generator", Op: Train, Params: "X y"},
	{Names: "predict predict_proba predict_classes predict_generator decision_function", Op: Evaluate, Params: "X", Returns: Array},
	{Names: "score evaluate evaluate_generator", Op: Evaluate, Params: "X y", Returns: Number, Traits: Scores},
	{Names: "transform fit_transform filter update add get pop insert index take items", Op: Opaque, Returns: Unknown},
	{Names: "toarray todense numpy", Op: Map, Returns: Array, Traits: Mixes},
}}

// IsBuiltin reports whether name is a built-in that the tables or the interpreter know.
func IsBuiltin(name string) bool {
	switch name {
	case "zip", "enumerate", "map", "filter", "super", "getattr", "setattr":
		return true
	}
	return builtins.Listed(name) != nil
}
