package frontend

import "testing"

var magicExamples = []example{
	{"%matplotlib inline\na", "<matplotlib|inline> a"},
	{"% pylab  inline ", "<pylab|inline>"},
	{"%run helper.py", "<run|helper.py>"},
	{"if a:\n  !!ls 'b\nelse:\n  %env A=$b", "If(a <!|ls 'b> <env|A=$b> reads(b))"},
	{"!echo a \\\r\n  b\nc", "<!|echo a    b> c"},
	{"!cp {a.b:>3} $c ${d} {{e}} $$f '$g {h}' {i j} {", "<!|cp {a.b:>3} $c ${d} {{e}} $$f '$g {h}' {i j} {> reads(Attribute(a) c d h)"},
	{"a, b = !ls\nc[0] = %pwd", "Assign(Collection(a b) <!|ls>) Assign(Subscript(c 0) <pwd|>)"},
	{"(a\n% b\n!= c)\nd \\\n% e", "Compare(Binary(a b) c) Binary(d e)"},
	{"a.b?\n??c\npd.read_*?\n%time?\nd  # e?", "<?|a.b> <?|c> <?|pd.read_*> <?|%time> d"},
	{"%%time?\na", "<?|%%time> a"},
	{"/f a", "</|f a>"},

	{"%time a = f(b); c", "Assign(a Call(f b)) c"},
	{"%time for a in b: c", "For(a b c)"},
	{"a = %time f()", "Assign(a Call(f))"},
	{"a = %time b = c", "Assign(a <time|> runs(Assign(b c)))"},
	{"%time", "<time|>"},
	{"%time a b", "<time|a b>"},
	{"# title\n\n%%time\n  a = 1\n  !ls", "Assign(a 1) <!|ls>"},
	{"%prun -s cumulative -q f()", "Call(f)"},
	{"%lprun -f g g()", "Call(g)"},
	{"%%capture\n%%time\npip install a", "<pip|install a>"},
	{"%%capture --no-stderr out\na = 1", "Assign(a 1) <capture|--no-stderr out> binds(out)"},
	{"%timeit -n 1 -r1 -v t a = b", "<timeit|-n 1 -r1 -v t a = b> binds(t) runs(Assign(a b))"},
	{"%%timeit a = {b}\nf(a)", "<timeit|a = {b}> runs(Assign(a Collection(b)) Call(f a))"},
	{"%store -r a b\n%store c >d\n%store -d e", "<store|-r a b> binds(a b) <store|c >d> reads(c) <store|-d e>"},
	{"%%sql a <<\nSELECT 1", "<sql|a <<> binds(a)"},
	{"%%R -i a,b -o c\nc <- a", "<R|-i a,b -o c> reads(a b) binds(c)"},
	{"%%bash --out a\necho '", "<bash|--out a> binds(a)"},
	{"%%bigquery a --project b\nSELECT 1", "<bigquery|a --project b> binds(a)"},
	{"%%writefile a.py\nb = 1", "<writefile|a.py>"},
	{"%%python\na = 1", "<python|>"},

	{"%md # Title\nSome text.", "<md|# Title>"},
	{"%sql\nSELECT a", "<sql|>"},
	{"%run\n./includes/setup", "<run|>"},
	{"%sql SELECT a\nFROM b c", "<sql|SELECT a>"},
	{"%sql SELECT a\nb = 1", "<sql|SELECT a> Assign(b 1)"},
	{"%python\na = 1", "Assign(a 1)"},

	{"\npip install a\n", "<pip|install a>"},
	{"ls -la", "<ls|-la>"},
	{"cd ..", "<cd|..>"},
	{"pwd", "<pwd|> reads(pwd)"},
	{"time f()", "Call(f)"},
	{"ls - a", "Binary(ls a)"},
	{"ls = 1", "Assign(ls 1)"},
	{"history", "history"},

	{">>> if a:\n...     b\n...\n>>> c", "If(a b) c"},
	{"In [1]: a = f(b,\n   ...:       c)", "Assign(a Call(f b c))"},
	{"'''\n>>> a\n'''\n...", "'''\n>>> a\n''' ..."},
}

func TestMagics(t *testing.T) { checkOutlines(t, magicExamples) }

var exportedExamples = []example{
	{`get_ipython().run_cell_magic('time', '', 'a = \'é\'\nif b:\n    c\n')`, `Assign(a \'é\') If(b c)`},
	{"if a:\n  get_ipython().run_line_magic('time', 'b = c')", "If(a Assign(b c))"},
	{`get_ipython().magic(u'timeit f()')`, "<timeit|f()> runs(Call(f))"},
	{`a = get_ipython().getoutput('ls $b')`, "Assign(a <!|ls $b> reads(b))"},
	{`get_ipython().run_cell_magic('time', '', '(')`, "Call(Attribute(Call(get_ipython)) 'time' '' '(')"},
	{`get_ipython().system('a' 'b')`, "Call(Attribute(Call(get_ipython)) 'a' 'b')"},
	{`get_ipython().system(a)`, "Call(Attribute(Call(get_ipython)) a)"},
}

func TestExportedMagics(t *testing.T) { checkOutlines(t, exportedExamples) }
