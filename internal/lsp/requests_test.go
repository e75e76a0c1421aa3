package lsp

import (
	"slices"
	"strings"
	"testing"
)

func (c *client) actions(uri string, where span, only ...string) (actions []codeAction) {
	c.call("textDocument/codeAction", object{"textDocument": object{"uri": uri}, "range": where, "context": object{"only": only}}, &actions)
	return actions
}

func TestQuickFixes(t *testing.T) {
	for _, test := range []struct{ name, code, title, want string }{
		{"near name", "print('😀', df['agee'])", "Change to", "print('😀', df['age'])"},
		{"discarded result", "df.dropna()\nprint(df)", "Assign", "df = df.dropna()\nprint(df)"},
		{"import", "x = 1\r\nprint(np.mean(df))", "Add", "import numpy as np\r\nx = 1\r\nprint(np.mean(df))"},
		{"suppression", "print(df['zip']) \r\n", "Suppress", "print(df['zip'])   # nbcheck: ignore[missing-column]\r\n"},
		{"after a comment", "df['zip']  # why", "Suppress", "df['zip']  # why  # nbcheck: ignore[missing-column]"},
		{"second rule", "print(df['zip'], no)  # nbcheck: ignore[undefined-name]", "Suppress", "print(df['zip'], no)  # nbcheck: ignore[missing-column, undefined-name]"},
		{"continued line", "df \\\n  .dropna()\nprint(df)", "Suppress", "df \\\n  .dropna()  # nbcheck: ignore[unused-result]\nprint(df)"},
		{"long string", "df.fillna('''a\nb''')\nprint(df)", "Suppress", "df.fillna('''a\nb''')  # nbcheck: ignore[unused-result]\nprint(df)"},
		{"only a continued line", "x = 1\nprint(df['zip'] \\\n  + x)", "Suppress", "x = 1\n# nbcheck: ignore[missing-column]\nprint(df['zip'] \\\n  + x)"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := start(t)
			c.openCells(load, test.code)
			actions := c.actions(cellURI(2), c.shown(cellURI(2))[0].Range)
			i := slices.IndexFunc(actions, func(a codeAction) bool { return strings.HasPrefix(a.Title, test.title) })
			if i < 0 {
				t.Fatalf("got only %+v", actions)
			}
			fixed := actions[i].Edit.Changes[cellURI(2)][0].applied(test.code)
			if fixed != test.want {
				t.Errorf("got %q, want %q", fixed, test.want)
			}
			c.retype(2, fixed)
			c.expect(cellURI(2))
		})
	}
}

func TestNoQuickFixWhereNoneIsAskedFor(t *testing.T) {
	c := start(t)
	uri := c.open("a.py", "python", load+"df['agee']\n")
	onFinding := span{position{2, 0}, position{2, 0}}
	if got := len(c.actions(uri, onFinding, quickFix)); got != 2 {
		t.Errorf("%d actions on the line of the finding", got)
	}
	if got := slices.Concat(c.actions(uri, span{}), c.actions(uri, onFinding, "refactor")); len(got) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestHover(t *testing.T) {
	const (
		split   = "from sklearn.model_selection import train_test_split\ntrain, test = train_test_split(df[['age']])\n"
		trained = split + "from sklearn.cluster import KMeans\nm = KMeans().fit(train)\nm.score(test)\n"
		all     = "```text\nage        number\nfull name  text\ncity       text\nchurn      number\n```"
		age     = "\n\n```text\nage  number\n```"
	)
	for _, test := range []struct{ code, want string }{
		{"d‸f", "Data frame with 4 columns\n\n" + all},
		{"x = (1 +\nif x >\n    print('😀', ‸df)\n", "Data frame with 4 columns\n\n" + all},
		{"d‸f = df[['age']]", "Data frame" + age},
		{"df.a‸ge", "Series" + age},
		{"df['a‸ge']", "Column" + age},
		{"df.query('churn > 0 and a‸ge > 1')", "Column" + age},
		{"‸d = df[['age', 'city']].set_index('city')", "Data frame\n\n```text\ncity  text    (index)\nage   number\n```"},
		{"d = df[['age']]\nif input():\n    d['b'] = 1\n‸d", "Data frame with 2 columns\n\n```text\nage  number\nb    number  (on some paths)\n```"},
		{"‸d = pd.read_csv('absent.csv')", "Data frame whose columns are not known"},
		{"‸d = pd.read_csv('absent.csv').assign(age=1)", "Data frame with these columns, and maybe others" + age},
		{"‸d = pd.DataFrame({'```\\n<b>[a](b)': df.age})", "Data frame\n\n````text\n```\\n<b>[a](b)\n````"},
		{split + "‸train", "Data frame\n\nHolds training rows (split off in cell 2, line 2)." + age},
		{split + "‸test", "Data frame\n\nHolds test rows (split off in cell 2, line 2)." + age},
		{trained + "‸few = train.dropna()", "Data frame\n\nHolds training rows (trained on in cell 2, line 4)." + age},
		{trained + "m.fit(df[['age']])\n‸test", "Data frame\n\nHolds test rows (evaluated in cell 2, line 5)." + age},
		{trained + "‸df", "Data frame with 4 columns\n\nHolds training rows (trained on in cell 2, line 4) and test rows (evaluated in cell 2, line 5).\n\n" + all},
		{split + "def f(d):\n    print(‸d)\nf(train), f(test)", "Data frame\n\nSometimes holds training rows (split off in cell 2, line 2).\n\nSometimes holds test rows (split off in cell 2, line 2)." + age},
		{"p‸d", ""},
		{"print('a‸ge')", ""},
		{"df # d‸f", ""},
		{"‸", ""},
	} {
		c := start(t)
		code, cursor := cursorIn(test.code)
		c.openCells(load, code)
		var got hover
		if c.call("textDocument/hover", at(cellURI(2), cursor), &got); got.Contents.Value != test.want {
			t.Errorf("%s\ngot  %q\nwant %q", test.code, got.Contents.Value, test.want)
		}
	}
}

func TestCompletion(t *testing.T) {
	const all = "age,full name,city,churn"
	for _, test := range []struct{ code, labels, second string }{ // second is the code after that choice
		{`df["‸`, all, `df["full name`},
		{`print("😀", df['fu‸ll'])`, all, `print("😀", df['full name'])`},
		{`df["‸]`, all, `df["full name]`},
		{`df.‸`, "age,city,churn", `df.city`},
		{`df.dropna().c‸it + 1`, "age,city,churn", `df.dropna().city + 1`},
		{`df.sort_values(by="‸`, all, ""},
		{`df.groupby("‸"`, all, ""},
		{`df.groupby("city")["‸`, all, ""},
		{`df.set_index("city").sort_values("‸`, "age,full name,churn,city", ""},
		{`df[["age", "‸`, "full name,city,churn", ""},
		{"df[[\n    'age',\n    '‸\n]]", "full name,city,churn", ""},
		{`features = ["age", "‸`, "full name,city,churn", ""},
		{"features = ['‸']\ndf[features]", all, ""},
		{`df.loc[df.age > 1, "‸`, all, ""},
		{`df["‸"] = 1`, all, ""},
		{`df.drop(columns=["‸`, all, ""},
		{`df.drop("‸", axis=1)`, all, ""},
		{`df.rename(columns={"‸`, all, ""},
		{`df.fillna({"‸`, all, ""},
		{`df.astype({"‸": int})`, all, ""},
		{`df.query("age > 1 and ‸`, all, "df.query(\"age > 1 and `full name`"},
		{"import seaborn as sns\nsns.histplot(x='‸', data=df)", all, ""},
		{`print(f"{df['‸`, all, ""},
		{"for x in df['‸\n    print(x)", all, ""},
		{"if df.‸", "age,city,churn", ""},
		{"def f(d):\n    return d['‸\nf(df[['age']])", "age", ""},
		{"df['new'] = 1\nx = = 2\ndf['‸\ny = (", all + ",new", ""},
		{"%%time\ndf['‸", all, ""},
		{"df = df[['age']]\ndf['‸']\ndf['later'] = 1", "age", ""},
		{`df.assign(**{"it's": 1})[['age', "it's"]]['‸`, "age,it's", `df.assign(**{"it's": 1})[['age', "it's"]]['it\'s`},
		{`df.rename(columns={"age": "‸`, "", ""},
		{`df["age"]‸`, "", ""},
		{`df["age"].‸`, "", ""},
		{`df[df.city == "‸`, "", ""},
		{`print("‸`, "", ""},
		{`pd.‸`, "", ""},
		{`1.‸`, "", ""},
		{`# df["‸`, "", ""},
		{`f"df.‸`, "", ""},
	} {
		c := start(t)
		code, cursor := cursorIn("# %%\n" + load + "# %%\n" + test.code)
		var items []completionItem
		c.call("textDocument/completion", at(c.open("a.py", "python", code), cursor), &items)
		var labels []string
		for _, item := range items {
			labels = append(labels, item.Label)
		}
		if got := strings.Join(labels, ","); got != test.labels {
			t.Errorf("%s: got %q, want %q", test.code, got, test.labels)
		} else if test.second != "" && !strings.HasSuffix(items[1].TextEdit.applied(code), "\n"+test.second) {
			t.Errorf("%s: got %q, want %q", test.code, items[1].TextEdit.applied(code), test.second)
		}
	}
}

func TestJupyterLabGetsTheRestOfAString(t *testing.T) {
	c := start(t)
	code, cursor := cursorIn(load + "\n\ndf['fu‸\n")
	var items []completionItem
	c.call("textDocument/completion", at(c.open(".virtual_documents/a.ipynb", "python", code), cursor), &items)
	if len(items) != 1 || items[0].InsertText != "ll name" {
		t.Errorf("got %+v", items)
	}
}
