//go:build differential

package library

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// retired lists the estimators that only old versions of scikit-learn have.
var retired = []string{"GMM", "RandomizedPCA"}

// TestAgreesWithScikitLearn checks that each estimator refuses what its traits say. NBCHECK_PYTHON lists Pythons
// with scikit-learn and pandas, as PATH does.
func TestAgreesWithScikitLearn(t *testing.T) {
	pythons := filepath.SplitList(os.Getenv("NBCHECK_PYTHON"))
	if len(pythons) == 0 {
		t.Fatal("NBCHECK_PYTHON must name a Python that has scikit-learn and pandas")
	}
	traits := map[string]Trait{}
	for _, row := range sklearn.Rows {
		for name := range strings.FieldsSeq(row.Names) {
			if row.Traits.Has(Numeric|Complete) && !slices.Contains(retired, name) {
				traits[name] = row.Traits
			}
		}
	}
	names := slices.Sorted(maps.Keys(traits))
	for _, python := range pythons {
		refused := refusals(t, python, names)
		var unsaid []string
		for _, name := range names {
			switch truth, exists := refused[name]; {
			case !exists:
				t.Errorf("%s has no %s", python, name)
			case traits[name].Has(Numeric) && !truth.Text:
				t.Errorf("%s: %s takes text", python, name)
			case traits[name].Has(Complete) && !truth.Missing:
				t.Errorf("%s: %s takes a missing value", python, name)
			case traits[name].Has(Numeric) != truth.Text || traits[name].Has(Complete) != truth.Missing:
				unsaid = append(unsaid, name)
			}
		}
		t.Logf("%s: %d estimators; these refuse more than their traits say: %v", python, len(names), unsaid)
	}
}

func refusals(t *testing.T, python string, names []string) (refused map[string]struct{ Text, Missing bool }) {
	t.Helper()
	command := exec.Command(python, append([]string{"testdata/estimator_demands.py"}, names...)...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &refused)
	}
	if err != nil {
		t.Fatalf("%s: %v", python, err)
	}
	return refused
}
