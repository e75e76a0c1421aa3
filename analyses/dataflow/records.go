package dataflow

import "nbcheck/analyses/library"

// layRecord gives one row, or one group of rows, the columns of the table that it is taken from, and returns it.
// It still depends on all of them.
func (in *interpreter) layRecord(record, table *Node) *Node {
	if table.Type == library.Frame || table.Type == library.Groups {
		if t := in.table(table); !t.Single {
			record.Schema = t.Grouped(nil).Indexed(nil)
		}
	}
	return record
}

// layIterated lays out the item of a loop over itertuples.
func (in *interpreter) layIterated(item *Node) *Node {
	if rows := item.Inputs[0]; rows.Op == library.Map && rows.Name == "itertuples" {
		in.layRecord(item, rows.Inputs[0])
	}
	return item
}

// layUnpacked lays out the second of a pair, if that is a row of iterrows or a group.
func (in *interpreter) layUnpacked(second, pair *Node) {
	if pair.Op == library.Choice || len(pair.Inputs) == 0 {
		return
	}
	switch source := pair.Inputs[0]; {
	case pair.Op == library.Item && source.Op == library.Map && source.Name == "iterrows":
		in.layRecord(second, source.Inputs[0])
	case pair.Op == library.Subset && source.Type == library.Groups:
		in.layRecord(second, source)
	}
}
