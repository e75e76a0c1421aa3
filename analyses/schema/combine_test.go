package schema

import "testing"

func TestManyMergesStaySmallAndSound(t *testing.T) {
	table, name := Closed(Named([]string{"id", "price"})), "price"
	for range 40 {
		table, name = Merged(1, table, Open(1), []string{"id"}, [2]string{"_x", "_y"}), name+"_x"
		if len(table.Columns) > maxPossible+1 || !table.Has("id") || table.Excludes("price") || table.Excludes(name) {
			t.Fatalf("the table that may hold %q has the columns %q", name, Names(table.Columns))
		}
	}
}
