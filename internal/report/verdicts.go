package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"nbcheck/verifiers"
	"nbcheck/verifiers/properties"
)

// Answer is what a command about a model has to say. As JSON, it is its own fields.
type Answer interface{ Text() string }

// AnswerFormats holds each format under the name that users call it by.
var AnswerFormats = map[string]func(Answer) string{"text": Answer.Text, "json": func(a Answer) string { return encode(a) }}

// Number is null in JSON if it is not finite.
type Number float64

// MarshalJSON implements json.Marshaler.
func (n Number) MarshalJSON() ([]byte, error) {
	if math.IsInf(float64(n), 0) || math.IsNaN(float64(n)) {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, float64(n), 'g', -1, 64), nil
}

func (n Number) String() string { return strconv.FormatFloat(float64(n), 'g', 6, 64) }

// down is like String, but never gives more than n, so that a proved bound stays one.
func (n Number) down() string {
	if shown, _ := strconv.ParseFloat(n.String(), 64); shown > float64(n) {
		n = Number(shown - math.Pow(10, math.Floor(math.Log10(math.Abs(shown)))-5))
	}
	return (n + 0).String()
}

func (n Number) up() string {
	if negated, isNegative := strings.CutPrefix((-n).down(), "-"); isNegative || negated == "0" {
		return negated
	}
	return "-" + (-n).down()
}

func numbers(values []float64) []Number {
	return convert(values, func(x float64) Number { return Number(x) })
}

// maxListed is how many values of an input or an output the text shows.
const maxListed = 20

func listed(values []Number) string {
	text := strings.Join(convert(values[:min(len(values), maxListed)], Number.String), ", ")
	if len(values) > maxListed {
		text += fmt.Sprintf(", ... (%d in all)", len(values))
	}
	return text
}

// Effort is what a run took, and why it ended if it was cut short.
type Effort struct {
	Seconds float64 `json:"seconds"`
	Regions int64   `json:"regions_searched"`
	Stopped string  `json:"stopped,omitempty"` // timeout or interrupted
}

func (e Effort) String() string {
	text := fmt.Sprintf("%.2f s", e.Seconds)
	if e.Regions > 0 {
		text += ", " + plural(int(e.Regions), "region")
	}
	return text
}

// why explains an answer that is not complete.
func (e Effort) why() string {
	switch e.Stopped {
	case "timeout":
		return "The time ran out; --timeout gives more."
	case "interrupted":
		return "The run was interrupted."
	}
	return "The method can go no further: it only bounds, or the margin is within rounding of zero."
}

// Counterexample is an input with what the model makes of it.
type Counterexample struct {
	Input  []Number `json:"input"`
	Output []Number `json:"output"`
	Class  *int     `json:"class,omitempty"`
}

func counterexample(model verifiers.Model, input []float64) *Counterexample {
	if input == nil {
		return nil
	}
	prediction := model.Predict(input)[0]
	return &Counterexample{numbers(input), numbers(prediction.Output), classOf(prediction)}
}

func classOf(prediction verifiers.Prediction) *int {
	if prediction.Class < 0 {
		return nil
	}
	return &prediction.Class
}

// Verdict is the answer to one query.
type Verdict struct {
	Verdict        verifiers.Verdict `json:"verdict"`
	Counterexample *Counterexample   `json:"counterexample,omitempty"`
	Margin         []Number          `json:"margin,omitempty"` // proved, and reached
}

func verdictOf(model verifiers.Model, answer verifiers.Answer) Verdict {
	verdict := Verdict{Verdict: answer.Verdict, Counterexample: counterexample(model, answer.Witness)}
	if answer.Verdict == verifiers.Unknown {
		verdict.Margin = []Number{Number(answer.Proved), Number(answer.Reached)}
	}
	return verdict
}

func (v Verdict) margin() string {
	if math.IsInf(float64(v.Margin[1]), 1) {
		return "not tried"
	}
	return fmt.Sprintf("the margin is proved to be at least %s, and the least one found is %s", v.Margin[0].down(), v.Margin[1])
}

func painted(verdict verifiers.Verdict) string {
	hue := map[verifiers.Verdict]color.Attribute{verifiers.Holds: color.FgGreen, verifiers.Violated: color.FgRed, verifiers.Unknown: color.FgYellow}
	return color.New(color.Bold, hue[verdict]).Sprint(verdict)
}

// Safety is the answer of verify safety.
type Safety struct {
	Verdict
	Effort
}

// SafetyOf runs the witness through the model.
func SafetyOf(model verifiers.Model, answer verifiers.Answer, effort Effort) Safety {
	return Safety{verdictOf(model, answer), effort}
}

// Text implements Answer.
func (s Safety) Text() string {
	switch verdict := painted(s.Verdict.Verdict); s.Verdict.Verdict {
	case verifiers.Holds:
		return fmt.Sprintf("%s: no input violates the property (%s)\n", verdict, s.Effort)
	case verifiers.Violated:
		return fmt.Sprintf("%s: this input violates the property (%s)\n  input:  %s\n  output: %s\n--format json gives all values in full.\n",
			verdict, s.Effort, listed(s.Counterexample.Input), listed(s.Counterexample.Output))
	default:
		return fmt.Sprintf("%s: %s (%s)\nThe property holds if the margin is above 0. %s\n", verdict, s.margin(), s.Effort, s.why())
	}
}

// Stability is the answer of verify stability.
type Stability struct {
	Verdict verifiers.Verdict `json:"verdict"`
	Effort
	Rows []StableRow `json:"rows"`
}

// StableRow counts from 1.
type StableRow struct {
	Row   int `json:"row"`
	Class int `json:"class"`
	Verdict

	distance float64 // of the counterexample
}

// StabilityOf has an answer for each row.
func StabilityOf(model verifiers.Model, rows [][]float64, norm verifiers.Norm, answers []verifiers.Answer, effort Effort) Stability {
	stability := Stability{Verdict: properties.Together(answers).Verdict, Effort: effort}
	for i, prediction := range model.Predict(rows...) {
		stability.Rows = append(stability.Rows, StableRow{i + 1, prediction.Class, verdictOf(model, answers[i]), norm.Distance(answers[i].Witness, rows[i])})
	}
	return stability
}

// Text implements Answer. It lists the rows that do not hold.
func (s Stability) Text() string {
	page, counts := new(strings.Builder), map[verifiers.Verdict]int{}
	for _, row := range s.Rows {
		verdict := row.Verdict.Verdict
		switch counts[verdict]++; {
		case verdict == verifiers.Violated:
			fmt.Fprintf(page, "row %d: %s: class %d %s at distance %s\n", row.Row, painted(verdict), row.Class, change(row.Class, row.Counterexample), Number(row.distance))
		case verdict == verifiers.Unknown && counts[verdict] <= maxListed:
			fmt.Fprintf(page, "row %d: %s: %s\n", row.Row, painted(verdict), row.margin())
		}
	}
	fmt.Fprintf(page, "%s: of %s, %d proved stable, %d violated, %d unknown (%s)\n", painted(s.Verdict), plural(len(s.Rows), "row"),
		counts[verifiers.Holds], counts[verifiers.Violated], counts[verifiers.Unknown], s.Effort)
	if counts[verifiers.Unknown] > 0 {
		fmt.Fprintln(page, s.why())
	}
	if counts[verifiers.Violated] > 0 {
		fmt.Fprintln(page, "--format json gives the counterexamples.")
	}
	return page.String()
}

func change(class int, to *Counterexample) string {
	if *to.Class == class {
		return "ties with another"
	}
	return fmt.Sprint("becomes ", *to.Class)
}
