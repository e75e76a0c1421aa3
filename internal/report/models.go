package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"nbcheck/verifiers"
	"nbcheck/verifiers/network"
	"nbcheck/verifiers/onnx"
	"nbcheck/verifiers/properties"
)

// Predictions is the answer of model predict.
type Predictions struct {
	Rows []predictedRow `json:"rows"`
}

type predictedRow struct {
	Class  *int     `json:"class,omitempty"`
	Output []Number `json:"output"`
}

// PredictionsOf keeps the order of the rows.
func PredictionsOf(predictions []verifiers.Prediction) Predictions {
	return Predictions{convert(predictions, func(p verifiers.Prediction) predictedRow { return predictedRow{classOf(p), numbers(p.Output)} })}
}

// Text implements Answer.
func (p Predictions) Text() string {
	page, table := new(strings.Builder), [][]string{{"Row", "Class", "Output"}}
	for i, row := range p.Rows {
		class := "-"
		if row.Class != nil {
			class = fmt.Sprint(*row.Class)
		}
		table = append(table, []string{fmt.Sprint(i + 1), class, listed(row.Output)})
	}
	writeTable(page, table)
	return page.String()
}

// Ranges is the answer of model range.
type Ranges struct {
	Effort
	Outputs []outputRange `json:"outputs"`
}

type outputRange struct {
	Proved   [2]Number   `json:"proved"`
	Attained [2]Number   `json:"attained"`
	Inputs   [2][]Number `json:"inputs"`
	Tight    bool        `json:"tight"`
}

// RangesOf has a range for each output.
func RangesOf(ranges []properties.Range, effort Effort) Ranges {
	return Ranges{effort, convert(ranges, func(r properties.Range) outputRange {
		return outputRange{
			[2]Number{Number(r.Low.Proved), Number(0 - r.High.Proved)}, [2]Number{Number(r.Low.Attained), Number(0 - r.High.Attained)},
			[2][]Number{numbers(r.Low.Witness), numbers(r.High.Witness)}, r.Low.Tight && r.High.Tight,
		}
	})}
}

// Text implements Answer.
func (r Ranges) Text() string {
	page, table, tight := new(strings.Builder), [][]string{{"Output", "Proved within", "Reaches"}}, 0
	for i, output := range r.Outputs {
		reaches := fmt.Sprint(output.Attained[0], " and ", output.Attained[1])
		if output.Attained[0] > output.Attained[1] {
			reaches = "-"
		}
		table = append(table, []string{fmt.Sprint("Y_", i), fmt.Sprintf("[%s, %s]", output.Proved[0].down(), output.Proved[1].up()), reaches})
		if output.Tight {
			tight++
		}
	}
	writeTable(page, table)
	return page.String() + r.tightness(tight, len(r.Outputs), "range")
}

func (e Effort) tightness(tight, all int, noun string) string {
	text := fmt.Sprintf("%d of %s within the tolerance (%s).\n", tight, plural(all, noun), e)
	if tight < all {
		text += e.why() + "\n"
	}
	return text
}

// Nearest is the answer of model nearest.
type Nearest struct {
	Effort
	Rows []nearestRow `json:"rows"`
}

type nearestRow struct {
	Row            int             `json:"row"`
	Class          int             `json:"class"`
	Distance       [2]Number       `json:"distance"` // proved, and that of the counterexample
	Tight          bool            `json:"tight"`
	Counterexample *Counterexample `json:"counterexample,omitempty"`
}

// NearestOf has a minimum for each row.
func NearestOf(model verifiers.Model, rows [][]float64, minima []properties.Minimum, effort Effort) Nearest {
	nearest := Nearest{Effort: effort}
	for i, prediction := range model.Predict(rows...) {
		m := minima[i]
		nearest.Rows = append(nearest.Rows, nearestRow{i + 1, prediction.Class, [2]Number{Number(m.Proved), Number(m.Attained)}, m.Tight, counterexample(model, m.Witness)})
	}
	return nearest
}

// Text implements Answer.
func (n Nearest) Text() string {
	page, table, tight := new(strings.Builder), [][]string{{"Row", "Class", "Proved to keep it up to", "Nearest found"}}, 0
	for _, row := range n.Rows {
		proved, found := row.Distance[0].down(), "none"
		if math.IsInf(float64(row.Distance[0]), 1) {
			proved = "any distance"
		}
		if row.Counterexample != nil {
			found = fmt.Sprint(row.Distance[1].up(), ", where it ", change(row.Class, row.Counterexample))
		}
		if table = append(table, []string{fmt.Sprint(row.Row), fmt.Sprint(row.Class), proved, found}); row.Tight {
			tight++
		}
	}
	writeTable(page, table)
	return page.String() + n.tightness(tight, len(n.Rows), "distance")
}

// Info is the answer of model info.
type Info struct {
	Kind         string         `json:"kind"`
	Inputs       int            `json:"inputs"`
	InputShapes  [][]int        `json:"input_shapes"`
	Outputs      int            `json:"outputs"`
	OutputShapes [][]int        `json:"output_shapes"`
	Classes      int            `json:"classes,omitempty"`
	Parameters   int            `json:"parameters"`
	Operators    map[string]int `json:"operators"`
	Neurons      map[string]int `json:"neurons"` // by activation
}

// InfoOf describes a network.
func InfoOf(model *onnx.Model) Info {
	info := Info{"network", model.Inputs, model.InputShapes, len(model.Outputs), model.OutputShapes, len(model.Scores), model.Parameters, model.Operators, map[string]int{}}
	if info.Classes == 1 {
		info.Classes = 2
	}
	for _, layer := range model.Layers {
		if layer.Activation != network.Identity {
			info.Neurons[layer.Activation.String()] += layer.End - layer.Start
		}
	}
	return info
}

// Text implements Answer.
func (i Info) Text() string {
	counted := func(counts map[string]int) string {
		if len(counts) == 0 {
			return "none"
		}
		return strings.Join(convert(slices.Sorted(maps.Keys(counts)), func(name string) string { return fmt.Sprint(counts[name], " ", name) }), ", ")
	}
	shaped := func(count int, shapes [][]int) string {
		return fmt.Sprint(count, ", of shape ", strings.Join(convert(shapes, func(shape []int) string { return fmt.Sprint(shape) }), " and "))
	}
	page, classes := new(strings.Builder), "none: it gives one value"
	if i.Classes > 0 {
		classes = fmt.Sprint(i.Classes)
	}
	writeTable(page, [][]string{
		{"Kind", "neural network"}, {"Inputs", shaped(i.Inputs, i.InputShapes)}, {"Outputs", shaped(i.Outputs, i.OutputShapes)}, {"Classes", classes},
		{"Parameters", fmt.Sprint(i.Parameters)}, {"Operators", counted(i.Operators)}, {"Neurons", counted(i.Neurons)},
	})
	return page.String()
}
