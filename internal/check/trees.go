package check

import (
	"sync"

	"nbcheck/frontend"
)

// trees keeps the syntax of a file's cells from one live check to the next, since an edit changes few of them.
type trees struct {
	lock   sync.Mutex
	byCell map[int]tree
}

type tree struct {
	source string
	body   []frontend.Stmt
	err    *frontend.SyntaxError
}

// parse is frontend.Parse if t is nil.
func (t *trees) parse(number int, source string) ([]frontend.Stmt, *frontend.SyntaxError) {
	if t == nil {
		return frontend.Parse(source)
	}
	t.lock.Lock()
	defer t.lock.Unlock()
	known, found := t.byCell[number]
	if !found || known.source != source {
		known.source = source
		known.body, known.err = frontend.Parse(source)
		t.byCell[number] = known
	}
	return known.body, known.err
}
