//go:build integration

package lsp

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestRealClients needs what .ci/lsp.sh installs.
func TestRealClients(t *testing.T) {
	programs := t.TempDir()
	if output, err := exec.Command("go", "build", "-o", programs, "nbcheck/cmd/nbcheck").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	t.Setenv("PATH", programs+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	clients, err := filepath.Abs("testdata/clients")
	if err != nil {
		t.Fatal(err)
	}
	guide, err := os.ReadFile("../../docs/editors.md")
	if err != nil {
		t.Fatal(err)
	}
	_, setup, _ := strings.Cut(string(guide), "```lua\n")
	setup, _, _ = strings.Cut(setup, "```")

	for _, command := range [][]string{
		{"node", filepath.Join(clients, "notebook.mjs")},
		{"nvim", "--clean", "-n", "--headless", "--cmd", "lua " + setup, "-l", filepath.Join(clients, "neovim.lua")},
	} {
		t.Run(command[0], func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 2*giveUp)
			defer cancel()
			client := exec.CommandContext(ctx, command[0], command[1:]...)
			client.Dir = t.TempDir()
			if err := os.CopyFS(client.Dir, os.DirFS("../../examples")); err != nil {
				t.Fatal(err)
			}
			if output, err := client.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
}
