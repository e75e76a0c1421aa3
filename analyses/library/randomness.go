package library

import "strings"

// Chance is what a call does with a generator of random numbers.
type Chance uint8

// A call that Seeds does so only if it has an argument.
const (
	Seeds Chance = iota + 1
	Draws
)

// NumPyGenerator also serves pandas and scikit-learn.
const NumPyGenerator = "numpy's generator"

// Randomness returns what the function of a dotted path does with random numbers, if anything. Each library is taken
// to have one generator.
func Randomness(path string) (generator string, effect Chance) {
	library, _, _ := strings.Cut(path, ".")
	module, name := path[:max(0, strings.LastIndexByte(path, '.'))], path[strings.LastIndexByte(path, '.')+1:]
	switch {
	case module == "torch" && (strings.HasPrefix(name, "rand") || among("normal bernoulli multinomial", name)), name == "random_split":
		effect = Draws
	case module != "torch" && module != "random" && module != "numpy.random" && module != "tensorflow.random":
	case among("seed set_seed manual_seed RandomState default_rng Random", name):
		effect = Seeds
	case module != "torch":
		effect = Draws
	}
	return library + "'s generator", effect
}
