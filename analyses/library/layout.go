package library

// Layout is what a call does to the columns of its data. Without one, the result's columns are not known, and
// each depends on all of the data.
type Layout uint8

// The layouts. The interpreter reads their parameters by the names that pandas gives them.
const (
	Keeps      Layout = iota + 1 // the same columns with the same values
	Reindexes                    // likewise, under an index that is not known
	Alters                       // the same columns, each computed from itself
	Aligns                       // as Alters, if no operand is a table
	Thins                        // some of the columns
	Filters                      // those of the listed columns that there are
	Conforms                     // the listed rows and columns, whether they were there or not
	PicksTypes                   // the columns of some types
	ResetsIndex
	SetsIndex
	NamesIndex
	NumbersRows // a first column counts the rows
	Frames      // a series becomes a frame
	Prefixes
	Suffixes
	Relabels // the columns get a list of new names
	Splits   // a series of lists, or with expand a frame
	Extracts // likewise, but it expands unless it is told not to
	Tallies  // how often each value of a series occurs
	Dummies
	Melts
	Pivots
	Nests // the columns of a frame get another level
	Queries
	GroupsBy   // the rows are grouped by the Keys
	Reduces    // one statistic for each column of each group
	Counts     // the size of each group
	Summarises // the statistics that the arguments name, for each group
	Merges     // joins by columns
	JoinsIndex // joins by the index
	Stacks     // concatenates along an axis
	Builds     // a frame from a dict, a list of dicts, or values with names
	Lists      // the names of all columns
	Subtracts  // the names that another list lacks, sorted
	Splices    // it changes the columns of its receiver, and returns that
	Plots      // draws the columns that its arguments name
	Models     // a formula names the columns
	Routes     // an estimator that hands named columns to others
	Parses     // loads a file that has no index of its own
	Restores   // loads a file that may have one
	Publishes  // loads a built-in data set
)

// Sense is what a call does to each value, or needs of it.
type Sense uint8

// The senses.
const (
	Casts Sense = iota + 1
	ParsesNumbers
	ParsesDates
	Buckets
	Categorises
	Replaces
	Translates // it replaces by a dict, and raises for any other value
	Fills
	Chooses // it takes each value from one of its operands, by a mask
	Substitutes
	Strips
	StripsLeft
	StripsRight
	Lowers
	Uppers

	NeedsNumbers
	NeedsText
	NeedsDates
	NeedsPositive
	NeedsNonNegative
	NeedsAboveMinusOne

	IsMissing
	IsPresent
	IsIn
	IsBetween
	IsUnique
	IsRepeated
	StartsWith
	EndsWith
	Contains

	DropsMissing
	DropsRepeats
	DropsLabels
)
