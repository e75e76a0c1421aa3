package library

//go:generate go tool stringer -type=Op,Type -output=names.go

// Op is what a call does, in the terms that the analyses understand.
type Op uint8

// The operations that stand in a notebook's graph. The data that one works on is its first input.
const (
	Opaque   Op = iota // code that no table knows made this from its inputs
	Touch              // such code may have changed the first input
	Literal            // a constant
	Choice             // one of the inputs, depending on the path taken
	Load               // rows from a file or a published set
	Ask                // what the user types
	Generate           // rows that are made up

	Map     // each row comes from the same row of the inputs
	Rescale // a Map that also uses statistics of all the rows
	Encode  // a Map that also uses the set of values in all the rows
	Window  // a lag or a moving window
	Borrow  // each row also uses other rows, in some other way
	Collect // the second input, computed for each row of the first

	SelectColumns // inputs: the data, and what names the columns
	DropColumns   // likewise
	SetColumns    // inputs: the data, the new values, and what picks the cells
	RenameColumns
	Transpose

	Reorder    // the same rows in another order
	Trim       // nearly all of the rows
	Sample     // rows drawn at random
	Subset     // some of the rows
	Mask       // the rows where the second input is true
	Slice      // the rows from the second input up to the third; None is an open end
	Take       // the rows that the second input lists
	Without    // the rows that the second input does not list
	Item       // each row in turn
	Oversample // all of the rows, and copies or blends of them
	Split      // a decision to divide rows; inputs: the seed, then what else decides
	Part       // one part of the data, by the Split that is the second input

	Aggregate  // a statistic of the rows
	Categories // the set of values in the rows
	Describe   // a size, a name or a type

	Concat // the rows of all inputs
	Join   // the columns of all inputs
	Stack  // a list in which each input is one row, or one run of rows
	Bundle // features with their target, as a library's own data set

	Construct     // an estimator, a splitter or a layer; a search has its splitter as the first input
	Fit           // a transformer that has learnt; inputs: itself, the data, and maybe a target
	Transform     // inputs: the data, and the fitted transformer
	Train         // a model that has learnt; inputs as for Fit
	Evaluate      // predictions or a score; inputs: the data, and the model
	CrossValidate // inputs: the model, the data, the target and the splitter; None where absent
	Metric        // a score of predictions
	Output        // a print, a plot or a written file
)

// The operations that only tables use. The interpreter spells each out in those above.
const (
	Same         Op = iota + Output + 1 // the receiver itself
	Convert                             // a table or an array made from Python's containers
	LoadSplit                           // ((X_train, y_train), (X_test, y_test)) of a published set
	Save                                // an Output that a later Load can read back
	Seed                                // seeds the global random numbers
	Head                                // the first rows
	Tail                                // the last rows
	Drop                                // drops rows or columns, by the axis
	Pop                                 // removes a column and returns it
	Assign                              // sets the columns that its keywords name
	Eval                                // computes a string of code from columns, and may assign to some
	Fill                                // a Map whose value can be a dict with an entry for each column
	Apply                               // calls a function on the elements, the rows or the whole
	Cut                                 // splits an array at given positions
	Folds                               // the pairs of row positions that a splitter yields
	FitTransform                        // Fit, then Transform
	FitEvaluate                         // Train, then Evaluate
	Resample                            // does to each argument what its sampler does
	Backward                            // turns the Evaluate calls behind a loss into Train calls
	Column                              // a polars expression that names a column
	Compute                             // evaluates polars expressions into columns
)

// Type is the kind of object that a call returns. It decides which table serves the object's methods.
type Type uint8

// The types. From Number to Frame, each holds more rows or more structure than the one before.
const (
	Alike Type = iota // in a Row: the type of the data that the call works on
	Inert             // holds no data: a figure, a path, an optimiser
	Number
	Shape
	Labels // names of columns, or one of them
	Index  // labels or positions of rows
	Unknown
	Element // one row or one value of it; whatever is done to it is done row by row
	Bunch   // a published set, whose members all describe the same rows
	Batches
	Array
	Accessor // .str, .dt and .cat
	Rolling
	Groups
	ByLabel    // .loc
	ByPosition // .iloc
	Expression // of polars
	PolarsGroups
	PolarsFrame
	Series
	Frame

	Transformer
	Model
	Network // a model whose training goes on where it left off
	Module  // a PyTorch network
	Layer
	Formula // a statsmodels model, which gets its data before it is fitted
	Splitter
	Sampler
	Augmenter
	Plotter // the .plot of a frame
)

// IsData reports whether values of the type hold rows or numbers.
func (t Type) IsData() bool { return Number <= t && t <= Frame }

// IsMutable reports whether values of the type can be changed in place.
func (t Type) IsMutable() bool { return t >= Unknown && t != Element }

// Trait refines an Op.
type Trait uint64

// The traits of a call.
const (
	Attribute  Trait = 1 << iota // it is read, and not called
	InPlace                      // it changes its data, and returns nothing
	Each                         // it treats each argument alike, and returns a tuple
	Mixes                        // the result's columns are new, each made from all
	Loosens                      // columns keep their values, but which there are is no longer known
	Renumbers                    // the rows get new labels
	Lookup                       // its operands are searched as a whole, and not met row by row
	Boolean                      // the result is a mask
	Positions                    // the result lists rows
	Random                       // rows are drawn or shuffled
	Copies                       // rows are drawn more than once, or blended
	Trailing                     // the Window holds the row itself, and not only others
	Relates                      // a statistic that can rank features
	Scores                       // an evaluation that returns a score
	OnElements                   // it works on one row or value at a time, unless an axis says otherwise
	OnWhole                      // Apply: the function gets the receiver as it is
	Broadcasts                   // Apply: a statistic is repeated for each row
	Adds                         // Compute: the other columns stay. SetColumns: it is one of several that a call does.
	Peeks                        // it gives a first look at a table
	EveryKey                     // without its Keys, it looks at all columns
	PerColumn                    // a statistic that lists every column, whatever its type
	Quotes                       // its strings are code, which may name variables
	Reflects                     // it can read any variable
	Moves                        // it changes the working directory
	Acts                         // it has an effect beside its result, if only that it may raise
	Fetches                      // it brings in data from outside, and has no effect
	lastOfCalls
)

// The traits of an estimator.
const (
	Incremental Trait = lastOfCalls << iota // training goes on from its state; or a splitter's folds only move on
	Searches                                // it scores itself while it is fitted
	Composite                               // it does what those in its arguments do; or it is fitted as a step of one
	Stateless                               // it learns nothing
	Vocabulary                              // it learns only which values occur
	Numeric                                 // it takes all columns, in their order, as numbers
	Complete                                // it takes no missing value
	InOrder                                 // it takes all columns, in their order, whatever they hold
	lastOfEstimators
)

// The traits that only the interpreter gives.
const (
	Unlisted  Trait = lastOfEstimators << iota // a call that no table knows
	Unsure                                     // a part of the estimator, the path of the Load or the order of the Split is not known
	Reseeded                                   // the Split has only a global seed, and other draws may have come between
	Single                                     // one name or one column, and not a list of them
	Narrow                                     // the selection takes a few columns by position
	DropsLast                                  // the selection leaves out the last column
	Inclusive                                  // a Slice by labels, which holds its end
	Member                                     // a Subset by name of something unknown: a column, or a table in a dict
	Loops                                      // it stands for all rounds of a loop
	Tables                                     // a Stack of whole tables
	Internal                                   // a SetColumns that stands for no assignment in the code
	Carried                                    // a value of one row that a loop has taken on to later rows
)

// Has reports whether t has any of the given traits.
func (t Trait) Has(traits Trait) bool { return t&traits != 0 }
