package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"nbcheck": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "../../testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("NBCHECK_CACHE_DIR", filepath.Join(env.WorkDir, ".cache"))
			root, err := filepath.Abs("../..")
			env.Setenv("ROOT", root)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "settle": settle},
	})
}

// settle lets files age, since the cache trusts none that has only just changed.
func settle(*testscript.TestScript, bool, []string) { time.Sleep(50 * time.Millisecond) }

// exits is the script command `exits STATUS PROGRAM [ARG...]`.
func exits(script *testscript.TestScript, _ bool, args []string) {
	status, err := 0, script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	script.Check(err)
	if strconv.Itoa(status) != args[0] {
		script.Fatalf("exit status %d", status)
	}
}
