package library

import (
	"slices"
	"testing"

	"nbcheck/analyses/schema"
)

func TestSeabornColumns(t *testing.T) {
	for set, want := range map[string]schema.Column{
		"attention": {Name: "Unnamed: 0", Type: schema.Number},
		"iris":      {Name: "species", Type: schema.Text},
		"taxis":     {Name: "pickup", Type: schema.Time},
		"tips":      {Name: "day", Type: schema.Category},
		"titanic":   {Name: "alone", Type: schema.Boolean},
	} {
		if got := SeabornColumns(set); !slices.Contains(got, want) {
			t.Errorf("%s lacks %v: %v", set, want, got)
		}
	}
	if got := SeabornColumns("other"); got != nil {
		t.Errorf("an unknown set has %v", got)
	}
}

func TestSklearnColumns(t *testing.T) {
	for _, want := range []struct {
		loader, last      string
		features, targets int
	}{
		{"load_iris", "petal width (cm)", 4, 1},
		{"load_breast_cancer", "worst fractal dimension", 30, 1},
		{"load_digits", "pixel_7_7", 64, 1},
		{"load_linnerud", "Jumps", 3, 3},
		{"load_boston", "LSTAT", 13, 0},
		{"fetch_covtype", "Soil_Type_39", 54, 1},
		{"fetch_openml", "", 0, 0},
	} {
		features, targets := SklearnColumns(want.loader)
		if len(features) != want.features || len(targets) != want.targets || features != nil && features[len(features)-1].Name != want.last {
			t.Errorf("got %v and %v, want %+v", features, targets, want)
		}
	}
}

func TestIsFrameAttribute(t *testing.T) {
	for name, want := range map[string]bool{
		"T": true, "as_matrix": true, "ngroups": true, "name": true, "to_crs": true, "xs": true, "age": false, "": false,
	} {
		if IsFrameAttribute(name) != want {
			t.Errorf("%q: want %v", name, want)
		}
	}
}
