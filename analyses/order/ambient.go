package order

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// Names can come from elsewhere than the cells that are read.

// platformNames are put there by IPython, by a system's Python, or by a service that runs notebooks.
const platformNames = " In Out WindowsError " +
	"spark sc sqlContext dbutils displayHTML getArgument _sqldf mssparkutils notebookutils snakemake "

// databricksNames are too common as a user's own to be assumed without a sign of Databricks.
const databricksNames = " table sql udf "

// configurationNames are given to the Python files that configure Jupyter and IPython.
const configurationNames = " c get_config load_subconfig "

const python2Names = " xrange raw_input unicode unichr basestring long reduce reload execfile file cmp apply buffer intern coerce StandardError "

// reservedName matches IPython's history of inputs and outputs, and the names that Python keeps for itself.
var reservedName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(_{1,3}|_i{1,3}|_i?[0-9]+|_[iod]h|_exit_code|__.+__)$`)
})

func among(list, name string) bool { return strings.Contains(list, " "+name+" ") }

// isBuiltIn reports whether a name has a value before any cell has run, wherever the code runs.
func isBuiltIn(name string, program *dataflow.Program) bool {
	builtIn, _ := library.Exports("builtins", name)
	switch {
	case name == "__file__":
		return !program.Jupyter
	case name[0] == '_':
		return reservedName().MatchString(name)
	}
	return builtIn || name == "display" || name == "get_ipython" || among(python2Names, name) && (program.Python2 || !program.Jupyter)
}

// isProvided reports whether the place where the notebook runs may give a name, if no cell does.
func isProvided(name string, program *dataflow.Program) bool {
	mentions := func(sign string) bool {
		return slices.ContainsFunc(program.Cells, func(cell dataflow.Cell) bool { return strings.Contains(cell.Source, sign) })
	}
	return among(platformNames, name) || among(databricksNames, name) && (mentions("dbutils") || mentions("spark.")) ||
		among(configurationNames, name) && program.Script
}

// injectors are signs of code that binds names of its own choice, other than by a star import.
var injectors = []string{"pyforest", "sage.all", "load_ext sage", "init_session", "load_session", "load_module", "user_ns", "builtins", "__builtin__", "__main__.", "ipython().push"}

// unread is the code of a notebook that the interpreter cannot follow.
type unread struct {
	words    map[string]bool
	bindsAny bool
}

func unreadIn(g *dataflow.Graph) *unread {
	u := &unread{words: map[string]bool{}}
	add := func(text string) {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			u.words[word] = true
		}
	}
	hasAny := func(text string, signs ...string) bool {
		return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
	}
	for _, text := range g.Program.Unread {
		add(text)
		u.bindsAny = u.bindsAny || hasAny(text, "import *", "%run", "%pylab", "%store -r")
	}
	for _, text := range g.Quoted {
		add(text)
	}
	for _, cell := range g.Program.Cells {
		u.bindsAny = u.bindsAny || hasAny(cell.Source, injectors...)
		if slices.Contains(cell.Tags, "parameters") || hasAny(cell.Source, "var('", `var("`) { // SymPy's var binds the names in its string
			add(cell.Source)
		}
	}
	return u
}

// starFor returns the first of stars that binds a name, else the first that may, else nil.
func starFor(stars []dataflow.Star, name string) (star *dataflow.Star, certain bool) {
	for i := range stars {
		if binds, known := library.Exports(stars[i].Module, name); binds {
			return &stars[i], true
		} else if !known && star == nil {
			star = &stars[i]
		}
	}
	return star, false
}
