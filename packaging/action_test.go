//go:build integration

package packaging

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

type actionFile[Step any] struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []Step }
}

func readAction[Step any](script *testscript.TestScript) (file actionFile[Step]) {
	script.Check(yaml.Unmarshal([]byte(script.ReadFile(filepath.Join(script.Getenv("ROOT"), "action.yml"))), &file))
	return file
}

type shellStep struct {
	Run    string
	Env    map[string]string
	Folder string `yaml:"working-directory"`
}

// action is the script command `[!] action [INPUT=VALUE]...`, in whose values \n is a line break. It runs the
// shell steps of action.yml as the runner would when nothing is cached, and leaves out the other actions.
func action(script *testscript.TestScript, mustFail bool, args []string) {
	file := readAction[shellStep](script)
	var values []string // the first for an input counts
	for _, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		values = append(values, "${{ inputs."+name+" }}", strings.ReplaceAll(value, `\n`, "\n"))
	}
	for name, input := range file.Inputs {
		values = append(values, "${{ inputs."+name+" }}", input.Default)
	}
	inputs := strings.NewReplacer(values...)

	var err error
	for _, step := range file.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			script.Fatalf("an expression is spliced into a shell script:\n%s", step.Run)
		}
		if step.Run == "" || err != nil {
			continue
		}
		command := []string{"-C", cmp.Or(inputs.Replace(step.Folder), ".")}
		for name, value := range step.Env {
			command = append(command, name+"="+inputs.Replace(value))
		}
		err = script.Exec("env", append(command, "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)...)
	}
	if (err != nil) != mustFail {
		script.Fatalf("the action ended with the error %v", err)
	}
}

// actionAsWorkflow is the script command `action-as-workflow FILE`. actionlint reads steps only in a workflow.
func actionAsWorkflow(script *testscript.TestScript, _ bool, args []string) {
	type object = map[string]any
	file, inputs := readAction[object](script), object{}
	for name := range file.Inputs {
		inputs[name] = object{"type": "string"}
	}
	text, err := yaml.Marshal(object{
		"on":   object{"workflow_call": object{"inputs": inputs}},
		"jobs": object{"action": object{"runs-on": "ubuntu-latest", "steps": file.Runs.Steps}},
	})
	script.Check(err)
	write(script, args[0], string(text))
}
