//go:build integration

// Package packaging tests the ways by which nbcheck reaches its users, with their real programs.
// .ci/integrations.sh installs those.
package packaging

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts gives each script the checkout as $ROOT, and a release for this machine in $DIST.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	// With these, all builds share Go's caches, also one in a clone or under pre-commit's own GOPATH.
	t.Setenv("GOFLAGS", "-trimpath -buildvcs=false")
	t.Setenv("GOMODCACHE", output(t, "go", "env", "GOMODCACHE"))
	t.Setenv("CGO_ENABLED", "0")

	dist, bin := t.TempDir(), t.TempDir()
	output(t, "go", "run", "-C", root, "-tags", "release", "./packaging/release", "-host", "-out", dist, "v1.2.0-rc.1")
	output(t, "go", "build", "-o", bin, "../cmd/nbcheck")
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, os.Environ()...) // the package managers' settings
			env.Vars = append(env.Vars,
				"WORK="+env.WorkDir, "ROOT="+root, "DIST="+dist, "NBCHECK="+filepath.Join(bin, "nbcheck"),
				"ARCHIVE=nbcheck-1.2.0-rc.1-"+runtime.GOOS+"-"+runtime.GOARCH,
				"NBCHECK_CACHE_DIR="+filepath.Join(env.WorkDir, ".cache"), "GITHUB_ACTIONS=",
				"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull,
				"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com",
				"GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
			)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"action": action, "action-as-workflow": actionAsWorkflow, "documented": documented, "keep": keep,
		},
	})
}

func output(t *testing.T, program string, args ...string) string {
	command := exec.Command(program, args...)
	command.Stderr = t.Output()
	text, err := command.Output()
	if err != nil {
		t.Fatal(program, args, err)
	}
	return strings.TrimSpace(string(text))
}

// keep is the script command `keep NAME`, which puts the last standard output into a variable.
func keep(script *testscript.TestScript, _ bool, args []string) {
	script.Setenv(args[0], strings.TrimSpace(script.ReadFile("stdout")))
}

// documented is the script command `documented FILE [PLACEHOLDER VALUE]...`, which writes the example
// for that file in docs/ci.md.
func documented(script *testscript.TestScript, _ bool, args []string) {
	block := regexp.MustCompile("(?s)```yaml\n# " + regexp.QuoteMeta(args[0]) + "\n(.*?)```")
	example := block.FindStringSubmatch(script.ReadFile(filepath.Join(script.Getenv("ROOT"), "docs/ci.md")))
	if example == nil {
		script.Fatalf("docs/ci.md has no example of %s", args[0])
	}
	write(script, args[0], strings.NewReplacer(args[1:]...).Replace(example[1]))
}

func write(script *testscript.TestScript, name, text string) {
	path := script.MkAbs(name)
	script.Check(os.MkdirAll(filepath.Dir(path), 0o777))
	script.Check(os.WriteFile(path, []byte(text), 0o666))
}
