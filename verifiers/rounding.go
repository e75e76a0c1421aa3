package verifiers

// Roundoff bounds the error of a sum of n products, in any order, as a share of the sum of their magnitudes. It leaves
// room for factors that are themselves off by a few roundings, as a number read from decimals is.
func Roundoff(n int) float64 { return float64(n+16) * 0x1p-52 }

// Underflow bounds all that a proof can lose to products too small for a float, if no value is beyond Largest.
const Underflow = 1e-200

// Largest is the magnitude beyond which nothing is proved of a value.
const Largest = 1e100
