package walk

import "testing"

// The rest is in testdata/script/changed.txtar, whose PATH must hold both nbcheck and Git.
func TestChangesWithoutGit(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := ChangesSince("main"); err == nil || err.Error() != "git is not on the PATH" {
		t.Errorf("got %v", err)
	}
}
