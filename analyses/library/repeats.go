package library

import (
	"slices"
	"strings"
)

func among(names, name string) bool { return slices.Contains(strings.Fields(names), name) }

// MayReturnView reports whether the result of a call can share memory with its data.
func MayReturnView(name string) bool {
	switch name {
	case "reshape", "ravel", "squeeze", "view", "expand_dims", "unsqueeze", "flip", "diagonal", "asarray", "asanyarray",
		"ascontiguousarray", "atleast_1d", "atleast_2d", "to_numpy", "numpy", "from_numpy", "as_tensor", "detach", "to",
		"DataFrame", "Series", "head", "tail", "groupby", "rolling":
		return true
	}
	return false
}

// Repeat says what a call does to data that it has made itself.
type Repeat uint8

// The effects of a repeat.
const (
	Unforeseen Repeat = iota
	Passes            // it hands the values on
	Narrows           // it keeps the rows that pass a test of their own, and they still pass after others have gone
	Converts          // the second time it changes nothing, and the first time only the form
	Settles           // the second time it changes nothing
	Compounds         // each time it changes the data further
)

// OnRepeat returns the effect of repeating the call or the operator of that name.
func OnRepeat(name string) Repeat {
	switch {
	case among("copy clone", name):
		return Passes
	case among("dropna drop_duplicates drop_nulls head tail", name):
		return Narrows
	case among("astype cast to_datetime to_numeric array asarray as_tensor float to cpu cuda", name):
		return Converts
	case among("fillna fill_null fill_nan ffill bfill lower upper strip lstrip rstrip abs round clip floor ceil nan_to_num int "+
		"select_dtypes sort_index", name):
		return Settles
	case among("+ - * / // ** @ << >> add sub mul div pow log log1p log2 log10 exp expm1 sqrt square cumsum cumprod diff pct_change "+
		"shift expand_dims unsqueeze to_categorical add_prefix add_suffix", name):
		return Compounds
	}
	return Unforeseen
}
