package library

import "strings"

// Role is what an argument means to its call.
type Role uint8

// The roles.
const (
	Operand    Role = iota // flows into the result
	Setting                // steers the call, and puts no data into the result
	Receiver               // the estimator, splitter or sampler
	Data                   // the rows that the call works on
	Target                 // what a model learns to predict
	Path                   // a file
	Portion                // which published part of a data set
	Axis                   // 0 for rows, 1 for columns
	Keys                   // row or column labels, by the axis
	Columns                // column labels
	RowKeys                // row labels
	Function               // a function to apply
	Size                   // a number or a share of rows
	RandomSeed             // makes a random choice repeatable
	Shuffle                // turns shuffling on or off
	Stratify               // changes which rows a seed draws
	Replace                // turns on drawing with replacement
	Mutate                 // turns on change in place
	Folding                // the splitter of a cross-validation
	Validation             // data that a model is scored on while it trains
	Holdback               // the share of the training data that is used so
	Threshold              // makes a vocabulary depend on frequencies
	Bins                   // edges, or a number of bins to be fitted to the data
	Strategy               // how missing values are filled
)

// roleNames lists the parameter names that mean the same in every library.
var roleNames = map[Role]string{
	Operand: "value",
	Setting: "_ dtype errors how on left_on right_on ascending ignore_index ddof keepdims keepdim order shape " +
		"newshape decimals maxlen num_classes batch_size verbose n_jobs copy drop_first prefix sep name device " +
		"return_X_y as_frame download transform target_transform",
	Receiver:   "estimator",
	Data:       "X x a data objs arrays tup tensors dataset exog raw_documents texts",
	Target:     "y label endog",
	Path:       "path filepath_or_buffer path_or_buf io fname file filename source",
	Portion:    "train split subset",
	Axis:       "axis dim",
	Keys:       "labels mapper",
	Columns:    "columns column",
	RowKeys:    "index",
	Function:   "func arg f",
	Size:       "n frac fraction test_size train_size n_splits n_samples lengths",
	RandomSeed: "random_state seed",
	Shuffle:    "shuffle",
	Stratify:   "stratify",
	Replace:    "replace with_replacement",
	Mutate:     "inplace in_place",
	Folding:    "cv folds",
	Validation: "validation_data eval_set evals valid_sets",
	Holdback:   "validation_split",
	Threshold:  "max_features min_df max_df num_words min_frequency max_categories return_counts",
	Bins:       "bins",
	Strategy:   "strategy method",
}

var roles = func() map[string]Role {
	byName := make(map[string]Role, 100)
	for role, names := range roleNames {
		for name := range strings.FieldsSeq(names) {
			byName[name] = role
		}
	}
	return byName
}()

// Param returns the name and the role of the argument at a position.
func (r *Row) Param(position int) (string, Role) {
	for param := range strings.FieldsSeq(r.Params) {
		if position--; position < 0 {
			return parseParam(param)
		}
	}
	return "", Operand
}

// Keyword returns the role of the argument that is passed by name.
func (r *Row) Keyword(name string) Role {
	for param := range strings.FieldsSeq(r.Params) {
		if own, role := parseParam(param); own == name {
			return role
		}
	}
	return roles[name]
}

func parseParam(param string) (string, Role) {
	name, like, renamed := strings.Cut(param, "=")
	if !renamed {
		like = name
	}
	return name, roles[like]
}
