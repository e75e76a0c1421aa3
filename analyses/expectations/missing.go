package expectations

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/agnivade/levenshtein"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
)

var missingRule = &analyses.Rule{
	Name: "missing-column", Family: "expect", Severity: analyses.Error, ReadsData: true,
	Summary: "The table cannot have this column here.",
	Doc: `The code names a column that is misspelt, or that an earlier line has dropped, renamed, encoded or made the index.
It raises when it is run. Names count in subscripts, attributes, keys of ` + "`groupby`, `merge`" + ` and the like, query
strings, plots, formulas and a ColumnTransformer.

The columns are known from the code, from the data file or from a built-in data set. Without the file they are
taken from a stored output that shows them all, such as ` + "`head()`, `info()`, `columns` or `dtypes`" + `. The finding is
then a warning, since the output may be older than the code.

Not reported: a use in a ` + "`try`" + `, or under a condition that asks which columns there are.`,
	Bad: `import pandas as pd

df = pd.read_csv("churn.csv")
df = df.drop(columns=["customer_id", "region"])
print(df.groupby("region")["churn"].mean())`,
	Good: `import pandas as pd

df = pd.read_csv("churn.csv")
df = df.drop(columns=["customer_id"])
print(df.groupby("region")["churn"].mean())`,
}

// cause is why a column is missing. What has one cause is one finding.
type cause struct {
	name     string
	removal  schema.Removal
	evidence *schema.Evidence
	misread  *dataflow.Node // a load that needs other arguments
	header   *dataflow.Node // a load whose names are padded, or are all other ones
}

type missing struct {
	*analyses.Pass
	loads    []*dataflow.Node
	reported map[cause]bool

	requirements func() []Requirement
}

func reportMissing(pass *analyses.Pass) {
	g := pass.Graph
	m := missing{Pass: pass, loads: loadsOf(g), reported: map[cause]bool{}}
	m.requirements = sync.OnceValue(func() []Requirement { return Requirements(g) })
	for _, load := range m.loads {
		if header := load.Details().Header; !isGuarded(load) {
			for _, name := range header.Lacks {
				m.report(dataflow.Read{Name: name, At: load.Place, Data: load, By: load, Table: schema.Closed(schema.Named(header.Found))}, schema.Absence{})
			}
		}
	}
	for i, read := range g.Reads {
		proof, lacks := absence(read)
		if !lacks || int(read.By.ID) >= g.Run || isGuarded(read.By) || proof.Removal == nil && g.Mentioned[read.Name] {
			continue
		}
		// A later round of a loop may have the column, and the first may not come here.
		if read.By.Repeated && slices.ContainsFunc(g.Reads[i:], func(later dataflow.Read) bool {
			if later.At != read.At || later.Name != read.Name {
				return false
			}
			_, lacks := absence(later)
			return !lacks
		}) {
			continue
		}
		m.report(read, proof)
	}
	m.reportMisreads()
}

func loadsOf(g *dataflow.Graph) (loads []*dataflow.Node) {
	for _, n := range g.Nodes[:g.Run] {
		if n.Op == library.Load && n.Details().Header != nil {
			loads = append(loads, n)
		}
	}
	return loads
}

// absence returns the proof that a read fails, if there is one.
func absence(read dataflow.Read) (schema.Absence, bool) {
	t := read.Table
	proof, lacks := t.Lacks(read.Name)
	if !lacks {
		return proof, false
	}
	mayBeLevel := t.HasLevel(read.Name) || t.OtherIndex ||
		read.Name == "index" || read.Name == "variable" || read.Name == "value" // as plotly names them in a wide table
	// Old versions of pandas took a date for the rows of that time.
	mayBeDate := (t.OtherIndex || len(t.Index) > 0) && len(read.Name) >= 4 && strings.IndexFunc(read.Name, unicode.IsDigit) == 0
	return proof, (!read.Level || !mayBeLevel) && (!mayBeDate || proof.Removal != nil)
}

// isGuarded reports whether the code around n is ready for a column to be missing.
func isGuarded(n *dataflow.Node) bool {
	for test := n.Guard; test != nil; test = test.Below {
		if asksForColumns(test.Top, maxConditionDepth) {
			return true
		}
	}
	return n.Tried
}

const maxConditionDepth = 5

func asksForColumns(n *dataflow.Node, depth int) bool {
	if n.Op == library.Describe && n.Type == library.Labels && n.Name != "" || slices.Contains([]string{"in", "not in", "hasattr", "get"}, n.Name) {
		return true
	}
	asks := func(input *dataflow.Node) bool {
		return input.ID < n.ID && (!input.HasRows() || input.Type == library.Element) && asksForColumns(input, depth-1)
	}
	return depth > 0 && (slices.ContainsFunc(n.Inputs, asks) || n.Op == library.Choice && n.Guard != nil && asks(n.Guard.Top))
}

func (m *missing) report(read dataflow.Read, proof schema.Absence) {
	c := cause{name: read.Name, evidence: proof.Evidence}
	if proof.Removal != nil {
		c = cause{name: read.Name, removal: *proof.Removal}
	} else if load := m.misread(read.Name); load != nil {
		c = cause{misread: load}
	}
	candidates := schema.Names(read.Table.Candidates())
	if proof.Evidence != nil && proof.Evidence.Columns == nil {
		candidates = strings.FieldsFunc(proof.Evidence.Text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("'\",[]()", r) })
	}
	near := nearest(read.Name, candidates)
	padded := near != "" && strings.TrimSpace(near) == read.Name
	if c.misread == nil && proof.Removal == nil && proof.Evidence == nil && !read.Attribute {
		if load := m.loadOf(read); load != nil && (padded || m.isForeign(load)) {
			c = cause{header: load}
		}
	}
	// Libraries add attributes to frames, and mere text may be of something else than the table.
	weak := read.Attribute || proof.Evidence != nil && proof.Evidence.Columns == nil
	if m.reported[c] || weak && near == "" && proof.Removal == nil && c.misread == nil && !m.hasNearPhrase(read.Name, proof) {
		return
	}
	m.reported[c] = true
	for _, fate := range []schema.Fate{schema.Dropped, schema.Indexed, schema.Encoded} { // the failed call may remove it once more
		m.reported[cause{name: read.Name, removal: schema.Removal{Name: read.Name, Fate: fate, Node: read.By.ID}}] = true
	}
	if c.misread != nil {
		m.Findings = append(m.Findings, misreadFinding(read, c.misread))
		return
	}
	f := analyses.Finding{
		Rule: missingRule, At: read.At, Related: analyses.Callers(read.By),
		Message: fmt.Sprintf("%s has no column `%s`", tableName(read.Data), read.Name),
	}
	numbered := slices.IndexFunc(m.loads, func(load *dataflow.Node) bool {
		return load.Schema.Rest == read.Table.Rest && load.Details().Source.IsNumbered()
	})
	switch {
	case proof.Removal != nil:
		m.explainRemoval(&f, *proof.Removal)
	case numbered >= 0:
		f.Help = "leave out `header=None` if the file has a header, and else pass `names`"
		f.Related = append(f.Related, analyses.NoteAt(m.loads[numbered], "the columns get numbers here"))
	case padded:
		f.Help = fmt.Sprintf("did you mean `%s`? It differs only by white space; strip the names after loading", near)
	case c.header != nil:
		f.Help = foreignHelp(c.header)
	case near != "":
		f.Help, f.Fix = fmt.Sprintf("did you mean `%s`?", near), respell(m.Graph, read, near)
	case proof.Evidence == nil && read.Table.HasLevel(read.Name):
		f.Help = "it is the index: use `.index`, or call `reset_index()` first"
	case read.Table.Rest == nil || proof.Evidence != nil && proof.Evidence.Columns != nil:
		f.Help = "its columns are " + analyses.List(candidates)
	}
	if proof.Evidence != nil {
		f.Severity = analyses.Warning
		f.Related = append(f.Related, analyses.NoteAt(m.Graph.Nodes[proof.Evidence.Node], "the stored output shows the columns"))
	}
	m.Findings = append(m.Findings, f)
}

// hasNearPhrase is for a name with spaces, which is not among the words of a text: less a letter, it stands there.
func (m *missing) hasNearPhrase(name string, proof schema.Absence) bool {
	for i := 0; proof.Evidence != nil && strings.Contains(name, " ") && i < len(name); i++ {
		if strings.Contains(proof.Evidence.Text, name[:i]+name[i+1:]) {
			return true
		}
	}
	return false
}

func (m *missing) explainRemoval(f *analyses.Finding, removal schema.Removal) {
	by := m.Graph.Nodes[removal.Node]
	var what string
	switch removal.Fate {
	case schema.Dropped:
		what, f.Help = "is dropped", "keep the column, or use it before it is dropped"
	case schema.Renamed:
		what, f.Help = fmt.Sprintf("becomes `%s`", removal.NewName), fmt.Sprintf("use `%s`", removal.NewName)
	case schema.Indexed:
		what, f.Help = "becomes the index", "use `.index`, or call `reset_index()` first"
	case schema.Encoded:
		what, f.Help = "is replaced by a column for each of its values", "use one of those columns, or the table from before"
	}
	f.Related = append(append(f.Related, analyses.NoteAt(by, "`%s` %s here", removal.Name, what)), analyses.Callers(by)...)
}

// tableName returns the user's name for a table, or for the one that it is a view of.
func tableName(n *dataflow.Node) string {
	for n.Variable == "" && n.Flow == dataflow.Intact && len(n.Inputs) > 0 && n.Op != library.Join && n.Op != library.Concat &&
		n.Inputs[0].Schema != nil && n.Inputs[0].Schema.Rest == n.Schema.Rest && len(n.Inputs[0].Schema.Columns) == len(n.Schema.Columns) {
		n = n.Inputs[0]
	}
	switch {
	case n.Variable != "":
		return "`" + n.Variable + "`"
	case n.Op == library.Load:
		return analyses.FileName(n)
	}
	return "the table"
}

// nearest returns the name that was probably meant, or "".
func nearest(name string, candidates []string) (near string) {
	plain := func(s string) string { return strings.ToLower(strings.Join(strings.FieldsFunc(s, isSeparator), "")) }
	typed := plain(name)
	best := min(len(typed)/3, 3) + 1
	for _, candidate := range candidates {
		distance := best
		if strings.HasPrefix(candidate, name+"_") { // as a merge names it
			distance = best - 1
		}
		if other := plain(candidate); max(len(other)-len(typed), len(typed)-len(other)) < best {
			distance = min(distance, levenshtein.ComputeDistance(typed, other))
		}
		if distance < best && candidate != name {
			best, near = distance, candidate
		}
	}
	return near
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == '_' || r == '-' || r == '\ufeff' }
