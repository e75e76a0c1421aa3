// Package library says, in tables, what the calls of pandas, NumPy, scikit-learn and the rest do.
//
// A row maps a call to one operation of a small algebra. To teach nbcheck a function, add its name to a
// row; no analysis knows any library. Not modelled: the shapes of arrays.
package library

import (
	"slices"
	"strings"
	"sync"

	"nbcheck/analyses/schema"
)

// Row describes some functions, methods or attributes that behave alike.
type Row struct {
	Names string // separated by spaces; "*" serves every name that no other row has
	Op    Op

	// Params names the parameters in order, less self. A name has the same Role in all libraries, unless
	// it is given another's: with "y=X", y is the data. "_" is a setting, and any other name an operand.
	Params string

	Returns Type
	Traits  Trait
	Learns  string // what statistic it computes, in words for a message

	Layout Layout
	Keys   string // the parameters that name columns, or levels of the index, which the call looks at
	Sense  Sense
	Gives  schema.Type // of the values that it computes
}

// Table holds the functions of a library, whatever module of it they are taken from, or the methods of a Type.
type Table struct {
	Rows []Row
	Base *Table // serves the names that Rows lack

	once  sync.Once // a notebook needs few of the tables, so each is indexed at its first use
	index map[string]*Row
}

// Lookup returns the row for name, or nil.
func (t *Table) Lookup(name string) *Row {
	if row := t.Listed(name); row != nil {
		return row
	}
	return t.Listed("*")
}

// Listed returns the row that has name itself, or nil.
func (t *Table) Listed(name string) *Row {
	for ; t != nil; t = t.Base {
		t.once.Do(t.buildIndex)
		if row := t.index[name]; row != nil {
			return row
		}
	}
	return nil
}

func (t *Table) buildIndex() {
	count := 0
	for i := range t.Rows {
		count += strings.Count(t.Rows[i].Names, " ") + 1
	}
	t.index = make(map[string]*Row, count)
	for i := range t.Rows {
		for name := range strings.FieldsSeq(t.Rows[i].Names) {
			t.index[name] = &t.Rows[i]
		}
	}
}

// Methods returns the table of t's methods and attributes.
func (t Type) Methods() *Table { return methods[t] }

var methods = [...]*Table{
	Inert: &outputs, Number: &rowWise, Shape: &rowWise, Labels: &labels, Index: &index, Unknown: &unknown,
	Element: &rowWise, Bunch: &bunch, Batches: &batches, Array: &array, Accessor: &accessor, Rolling: &rolling,
	Groups: &groups, ByLabel: nil, ByPosition: nil, Series: &series, Frame: &frame,
	Expression: &polarsExpression, PolarsGroups: &polarsGroups, PolarsFrame: &polarsFrame,
	Transformer: &transformer, Model: &model, Network: &network, Module: &module, Layer: &layer,
	Formula: &formula, Splitter: &splitter, Sampler: &sampler, Augmenter: &augmenter, Plotter: &plotter,
}

// Package returns the table for a dotted module name, or nil. A module that has none shares its parent's.
func Package(name string) *Table {
	switch name {
	case "builtins":
		return &builtins
	case "pandas", "geopandas", "modin", "cudf", "dask":
		return &pandas
	case "numpy", "cupy", "jax", "pylab":
		return &numpy
	case "numpy.random", "random", "jax.random":
		return &random
	case "scipy":
		return &scipy
	case "sklearn", "cuml":
		return &sklearn
	case "sklearn.metrics", "torchmetrics", "mlxtend.evaluate":
		return &metrics
	case "sklearn.datasets":
		return &sklearnDatasets
	case "imblearn":
		return &imblearn
	case "feature_engine":
		return &featureEngine
	case "category_encoders":
		return &categoryEncoders
	case "mlxtend":
		return &mlxtend
	case "xgboost", "lightgbm", "catboost":
		return &boosting
	case "statsmodels", "prophet", "fbprophet", "pmdarima":
		return &statsmodels
	case "statsmodels.formula":
		return &formulas
	case "keras", "tf_keras", "tensorflow.keras", "tensorflow.python.keras", "keras_preprocessing", "scikeras":
		return &keras
	case "keras.layers", "tf_keras.layers", "tensorflow.keras.layers", "tensorflow.python.keras.layers", "tensorflow_hub",
		"torchvision.transforms", "albumentations":
		return &layers
	case "tensorflow":
		return &tensorflow
	case "torch":
		return &torch
	case "torch.nn", "torchvision.models", "timm":
		return &torchModules
	case "torch.nn.functional", "tensorflow.nn", "tensorflow.image", "tensorflow.strings", "math", "re", "string",
		"datetime", "unicodedata", "nltk", "textblob", "html", "operator":
		return &rowWise
	case "torchvision.datasets", "torchtext.datasets":
		return &torchDatasets
	case "polars":
		return &polars
	case "cv2", "PIL", "skimage", "imageio", "librosa":
		return &images
	case "joblib", "pickle", "json", "copy", "statistics", "collections", "functools", "tqdm":
		return &standard
	case "itertools", "io", "gzip", "sqlite3", "sqlalchemy", "requests", "bs4", "h5py", "google.cloud", "yfinance", "pandas_datareader",
		"tensorflow_datasets", "shap.datasets", "yellowbrick.datasets", "plotly.data", "plotly.express.data", "mlxtend.data",
		"sympy", "spacy", "gensim":
		return &foreign
	case "seaborn":
		return &seaborn
	case "plotly.express", "plotly_express":
		return &plotlyExpress
	case "matplotlib", "mpl_toolkits", "plotly", "bokeh", "altair", "plotnine", "folium", "graphviz",
		"pydot", "pydotplus", "wordcloud", "missingno", "yellowbrick", "shap", "eli5", "scikitplot", "pandas.plotting",
		"mlxtend.plotting", "statsmodels.graphics", "IPython", "ipywidgets", "pprint", "logging", "warnings", "time",
		"os", "sys", "pathlib", "glob", "shutil", "gc", "subprocess", "urllib", "zipfile", "tarfile", "google.colab",
		"packaging", "distutils", "pkg_resources", "inspect", "argparse", "streamlit", "flask", "tkinter", "cufflinks",
		"multiprocessing", "pyprind", "tensorflow.config", "tensorflow.distribute", "tensorflow.tpu", "torch.optim", "torch.nn.init", "torch.nn.utils", "torch.cuda":
		return &plotting
	}
	return nil
}

// MayTrain reports whether source text has the name of a call that trains a model.
func MayTrain(source string) bool {
	return slices.ContainsFunc([]string{".fit(", ".fit_generator(", "_fit(", ".train(", ".cv(", ".backward(", "cross_val"},
		func(word string) bool { return strings.Contains(source, word) })
}

// Conventional returns the dotted name that name stands for by custom, for a notebook whose imports cannot be seen.
func Conventional(name string) string {
	switch name {
	case "pd":
		return "pandas"
	case "np":
		return "numpy"
	case "plt":
		return "matplotlib.pyplot"
	case "sns":
		return "seaborn"
	}
	if row := sklearn.Listed(name); row != nil && (row.Op == Construct || row.Op == Split || row.Op == CrossValidate) {
		return "sklearn." + name
	}
	return ""
}
