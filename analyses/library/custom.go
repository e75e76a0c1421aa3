package library

import "strings"

// Custom is a module, class or function that a team has described, with the described ones below it.
type Custom struct {
	Table *Table // nil unless it is described itself
	Name  string // what the table calls it

	below map[string]*Custom
}

// Below returns what is described under a name, or nil. c may be nil.
func (c *Custom) Below(name string) *Custom {
	if c == nil {
		return nil
	}
	return c.below[name]
}

// Describe says that the function of a dotted path does what a row does for a name.
func (c *Custom) Describe(path string, row Row, name string) {
	for part := range strings.SplitSeq(path, ".") {
		if c.below == nil {
			c.below = map[string]*Custom{}
		}
		if c.below[part] == nil {
			c.below[part] = &Custom{}
		}
		c = c.below[part]
	}
	row.Names = name
	c.Table, c.Name = &Table{Rows: []Row{row}}, name
}

// Locate returns the table of the function of a dotted path, or nil, and its name there.
func Locate(path string) (table *Table, name string) {
	name = path[strings.LastIndexByte(path, '.')+1:]
	for end := strings.LastIndexByte(path, '.'); end > 0 && table == nil; end = strings.LastIndexByte(path[:end], '.') {
		table = Package(path[:end])
	}
	return table, name
}
