//go:build differential

package contract

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"nbcheck/analyses/schema"
)

// trial is a file that the real libraries judge by a contract.
type trial struct {
	Module, Path, Options, File string
	Table                       json.RawMessage

	want verdict
	name string
}

type verdict struct{ Pandera, Frictionless bool }

func trials(t *testing.T) (list []trial) {
	add := func(c Contract, file string, want verdict) {
		options := map[any]any{}
		for name, value := range c.Source.Options {
			options[name] = value
		}
		list = append(list, trial{Pandera([]Contract{c}), c.Source.Path, literal(options), file, mustTableSchema(t, c), want, c.call()})
	}
	accepted, rejected := verdict{true, true}, verdict{}
	for _, e := range examples {
		c := Contract{
			Source:  &schema.Source{Path: e.words, Reader: "read_csv", Options: e.options},
			Columns: []Column{{Name: "x", Required: true, Index: e.options["index_col"] != nil, Expectations: e.expects}, {Name: "absent"}},
		}
		file := func(rows string) string { return strings.ReplaceAll(strings.TrimSpace("x,y "+rows), " ", "\n") + "\n" }
		for _, rows := range e.good {
			add(c, file(rows), accepted)
		}
		if e.bad != "" {
			add(c, file(e.bad), verdict{Frictionless: e.weaker})
		}
	}
	add(orders, "more,price,day,y,x,id\n,$1,2020-01-02,A,3,1\n,free,2020-01-03,B,4,2\n", accepted)
	add(orders, "id,x,y,day\n1,3,A,2020-01-02\n", rejected)
	add(polarsOrders, "x,y\nNaN,1\n", accepted)
	add(polarsOrders, "x,y\none,1\n", rejected)
	quoted := `"` + strings.ReplaceAll(awkward, `"`, `""`) + `"`
	add(awkwardContract, quoted+",y\n"+quoted+",1\n", accepted)
	add(awkwardContract, quoted+",y\nother,1\n", rejected)
	for _, name := range []string{" x", "Unnamed: 0", "a  b", "a\nb"} {
		c := Contract{Source: &schema.Source{Path: "a.csv", Reader: "read_csv"}, Columns: []Column{{Name: name, Required: true}}}
		add(c, `"`+strings.TrimPrefix(name, "Unnamed: 0")+"\",y\n1,2\n", accepted)
	}
	return list
}

func TestAgreesWithPanderaAndFrictionless(t *testing.T) {
	python := os.Getenv("NBCHECK_PYTHON")
	if python == "" {
		t.Fatal("NBCHECK_PYTHON must name a Python that has pandera and frictionless")
	}
	list := trials(t)
	input, err := json.Marshal(list)
	if err != nil {
		t.Fatal(err)
	}
	oracle := exec.Command(python, "testdata/contract_oracle.py")
	oracle.Stdin, oracle.Stderr = bytes.NewReader(input), os.Stderr
	output, err := oracle.Output()
	if err != nil {
		t.Fatal(err)
	}
	var verdicts []verdict
	if err := json.Unmarshal(output, &verdicts); err != nil || len(verdicts) != len(list) {
		t.Fatalf("%v in %s", err, output)
	}
	for i, trial := range list {
		if verdicts[i] != trial.want {
			t.Errorf("%s on %q: got %+v, want %+v", trial.name, trial.File, verdicts[i], trial.want)
		}
	}
	t.Logf("%d files", len(list))
}
