package bounds

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"nbcheck/verifiers/network"
	"nbcheck/verifiers/network/specimen"
)

func long(x float64) *big.Float { return big.NewFloat(x).SetPrec(256) }

// exp squares the first terms of the series for a small fraction of z.
func exp(z float64) *big.Float {
	const halvings = 80
	small := long(math.Ldexp(z, -halvings))
	power := long(0.5)
	power.Mul(power, small).Add(power, long(1)).Mul(power, small).Add(power, long(1))
	for range halvings {
		power.Mul(power, power)
	}
	return power
}

// precisely applies an activation to some 30 digits.
func precisely(activation network.Activation, z float64) *big.Rat {
	onePlusExp := func(z float64) *big.Float { return long(0).Add(long(1), exp(z)) }
	value := long(max(z, 0))
	switch activation {
	case network.Sigmoid:
		value.Quo(long(1), onePlusExp(-z))
	case network.Tanh:
		value.Quo(long(2), onePlusExp(-2*z)).Sub(value, long(1))
	case network.Softplus: // one step of Newton's method
		rough := activation.Of(z)
		value.Quo(onePlusExp(z), exp(rough)).Sub(value, long(1)).Add(value, long(rough))
	case network.Probability:
		value = exp(min(z, 0))
	}
	exact, _ := value.Rat(nil)
	return exact
}

func TestBandsEncloseThePreciseActivations(t *testing.T) {
	random := rand.New(rand.NewPCG(0, 0))
	for range 1500 {
		activation := network.ReLU + network.Activation(random.IntN(5))
		low := random.NormFloat64() * math.Pow(10, 3-8*random.Float64()*random.Float64())
		high := low + math.Pow(10, 3-18*random.Float64()*random.Float64())
		band, _ := Parallel.band(activation, low, high, 0)
		touched := touching(activation, band.LowSlope)
		for _, z := range []float64{low, high, touched[0], touched[1], low + random.Float64()*(high-low)} {
			if !(low <= z && z <= high) {
				continue
			}
			value, at := precisely(activation, z), []float64{z, 1}
			if specimen.Dot(at, []float64{band.LowSlope, band.LowOffset}).Cmp(value) > 0 || specimen.Dot(at, []float64{band.HighSlope, band.HighOffset}).Cmp(value) < 0 {
				t.Fatalf("%s from %v to %v leaves %+v at %v", activation, low, high, band, z)
			}
		}
	}
}
