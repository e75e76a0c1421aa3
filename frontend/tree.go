package frontend

// Span is a half-open range of byte offsets in a cell's text.
type Span struct{ Start, End int32 }

// Pos returns the span itself, so that every node that embeds one is a Node.
func (s Span) Pos() Span { return s }

// Node is any part of the syntax tree. Its span is the one that CPython gives it.
type Node interface{ Pos() Span }

// Expr is an expression.
type Expr interface {
	Node
	expr()
}

// Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

// Operator is an operator as Python 3 spells it: "+", "@", "not", "and", "<=", "not in", "is not".
type Operator string

// ConstantKind is the type of a literal.
type ConstantKind uint8

// The kinds of literal.
const (
	None ConstantKind = iota
	True
	False
	Ellipsis
	Int
	Float
	Imaginary
	String
	Bytes
)

// CollectionKind tells displays and comprehensions of the same shape apart.
type CollectionKind uint8

// The kinds of collection.
const (
	Tuple CollectionKind = iota
	List
	Set
	Mapping   // only for a Comprehension
	Generator // only for a Comprehension
)

// Expressions.
type (
	// Name is an identifier, whether read, bound or deleted.
	Name struct {
		Span
		ID string
	}
	// Constant is a literal. Adjacent strings are one Constant.
	Constant struct {
		Span
		Kind   ConstantKind
		Text   string  // the decoded value of a String or Bytes
		Number float64 // the value of an Int, Float or Imaginary, rounded to the nearest float
	}
	// FString is an f-string, or with Template a t-string.
	FString struct {
		Span
		Template bool
		Parts    []Expr // each a *Constant or a *Field
	}
	// Field is a replacement field of an FString.
	Field struct {
		Span
		Value      Expr
		Conversion byte     // 'r', 's', 'a' or 0
		Format     *FString // may be nil
	}
	// Attribute is Value.Name.
	Attribute struct {
		Span
		Value Expr
		Name  string
	}
	// Subscript is Value[Index]. Several indices are a Collection of kind Tuple.
	Subscript struct {
		Span
		Value, Index Expr
	}
	// Slice is Lower:Upper:Step, each of which may be nil.
	Slice struct {
		Span
		Lower, Upper, Step Expr
	}
	// Call is Func(Args, Keywords).
	Call struct {
		Span
		Func     Expr
		Args     []Expr // *x is a *Starred
		Keywords []Keyword
	}
	// Starred is *Value.
	Starred struct {
		Span
		Value Expr
	}
	// Unary is Op Operand.
	Unary struct {
		Span
		Op      Operator
		Operand Expr
	}
	// Binary is Left Op Right.
	Binary struct {
		Span
		Op          Operator
		Left, Right Expr
	}
	// Logical is a chain of "and", or of "or".
	Logical struct {
		Span
		Op     Operator
		Values []Expr
	}
	// Compare is Left Ops[0] Rights[0] Ops[1] Rights[1] and so on.
	Compare struct {
		Span
		Left   Expr
		Ops    []Operator
		Rights []Expr
	}
	// Conditional is Then if Test else Else.
	Conditional struct {
		Span
		Test, Then, Else Expr
	}
	// Lambda is an anonymous function.
	Lambda struct {
		Span
		Params []Param
		Body   Expr
	}
	// Walrus is Target := Value.
	Walrus struct {
		Span
		Target *Name
		Value  Expr
	}
	// Await is await Value.
	Await struct {
		Span
		Value Expr
	}
	// Yield is yield Value or yield from Value. Value may be nil.
	Yield struct {
		Span
		From  bool
		Value Expr
	}
	// Collection is a tuple, list or set display, or a target of that shape.
	Collection struct {
		Span
		Kind  CollectionKind
		Items []Expr
	}
	// Dict is a dict display. A nil key marks **Values[i].
	Dict struct {
		Span
		Keys, Values []Expr
	}
	// Comprehension builds a collection or a generator. Only a Mapping has a Key.
	Comprehension struct {
		Span
		Kind       CollectionKind
		Key, Value Expr
		Clauses    []Clause
	}
	// Magic is an IPython magic, shell escape (Name "!") or help request (Name "?").
	// Magics that only wrap Python, such as %time, leave no Magic: their code stands in their place.
	Magic struct {
		Span
		Name  string  // without its percent signs
		Args  string  // the rest of its first line
		Reads []Expr  // {expressions}, $names and the names that it uses, as in %store x
		Binds []*Name // the names that it defines, as in %%capture out or %store -r x
		Body  []Stmt  // code that it runs in a scope of its own, as in %timeit
	}
)

// Keyword is Name=Value in a call, or **Value when Name is empty.
type Keyword struct {
	Span
	Name  string
	Value Expr
}

// Clause is one "for Target in Iter if Ifs" of a Comprehension.
type Clause struct {
	Async        bool
	Target, Iter Expr
	Ifs          []Expr
}

// ParamKind says how an argument reaches a parameter.
type ParamKind uint8

// The kinds of parameter, in the order in which they can stand.
const (
	PositionalOnly ParamKind = iota
	Positional
	ExtraPositional // *args
	KeywordOnly
	ExtraKeywords // **kwargs
)

// Param is a parameter of a function. Annotation and Default may be nil.
type Param struct {
	Span
	Kind                ParamKind
	Name                string
	Annotation, Default Expr
}

// TypeParam is T, *Ts (one star) or **P (two) of a generic definition. Bound and Default may be nil.
type TypeParam struct {
	Span
	Stars          int
	Name           string
	Bound, Default Expr
}

// Statements. Python 2's print and exec statements are calls.
type (
	// ExprStmt is an expression on its own.
	ExprStmt struct {
		Span
		Value Expr
	}
	// Assign is Targets[0] = Targets[1] = Value. With an Annotation it has one target, and Value may be nil.
	Assign struct {
		Span
		Targets           []Expr
		Annotation, Value Expr
	}
	// AugAssign is Target Op= Value.
	AugAssign struct {
		Span
		Op            Operator
		Target, Value Expr
	}
	// TypeAlias is type Name[TypeParams] = Value.
	TypeAlias struct {
		Span
		Name       *Name
		TypeParams []TypeParam
		Value      Expr
	}
	// Delete is del Targets.
	Delete struct {
		Span
		Targets []Expr
	}
	// Pass does nothing.
	Pass struct{ Span }
	// Break leaves a loop.
	Break struct{ Span }
	// Continue starts a loop's next round.
	Continue struct{ Span }
	// Return leaves a function. Value may be nil.
	Return struct {
		Span
		Value Expr
	}
	// Raise is raise Value from Cause, each of which may be nil.
	Raise struct {
		Span
		Value, Cause Expr
	}
	// Assert is assert Test, Message. Message may be nil.
	Assert struct {
		Span
		Test, Message Expr
	}
	// Import is import Names.
	Import struct {
		Span
		Names []Alias
	}
	// ImportFrom is from Module import Names, after Level leading dots.
	ImportFrom struct {
		Span
		Level  int
		Module string
		Names  []Alias
	}
	// Global is a global or a nonlocal declaration.
	Global struct {
		Span
		Nonlocal bool
		Names    []string
	}
	// If is a branch. An elif is an If that stands alone in Else.
	If struct {
		Span
		Test       Expr
		Body, Else []Stmt
	}
	// While is a while loop.
	While struct {
		Span
		Test       Expr
		Body, Else []Stmt
	}
	// For is a for loop.
	For struct {
		Span
		Async        bool
		Target, Iter Expr
		Body, Else   []Stmt
	}
	// With is a with statement.
	With struct {
		Span
		Async bool
		Items []WithItem
		Body  []Stmt
	}
	// Try is a try statement; Star marks except*.
	Try struct {
		Span
		Star          bool
		Body          []Stmt
		Handlers      []*Handler
		Else, Finally []Stmt
	}
	// Match is a match statement.
	Match struct {
		Span
		Subject Expr
		Cases   []*Case
	}
	// FunctionDef defines a function. Returns may be nil.
	FunctionDef struct {
		Span
		Async      bool
		Name       string
		Decorators []Expr
		TypeParams []TypeParam
		Params     []Param
		Returns    Expr
		Body       []Stmt
	}
	// ClassDef defines a class.
	ClassDef struct {
		Span
		Name       string
		Decorators []Expr
		TypeParams []TypeParam
		Bases      []Expr
		Keywords   []Keyword
		Body       []Stmt
	}
)

// Alias is "Name as As" in an import. Name may be dotted or "*", and As may be empty.
type Alias struct {
	Span
	Name, As string
}

// WithItem is "Context as Target". Target may be nil.
type WithItem struct{ Context, Target Expr }

// Handler is an except clause. Type may be nil and Name empty.
type Handler struct {
	Span
	Type Expr
	Name string
	Body []Stmt
}

// Case is one arm of a Match. Guard may be nil.
type Case struct {
	Span
	Pattern *Pattern
	Guard   Expr
	Body    []Stmt
}

// PatternKind is the form of a Pattern.
type PatternKind uint8

// The forms of pattern, with the fields that each uses.
const (
	MatchValue    PatternKind = iota // Value, which may be None, True or False
	MatchSequence                    // Patterns
	MatchMapping                     // Keys, Patterns, and Name for **rest
	MatchClass                       // Value(Patterns), the last of which are named by Attributes
	MatchStar                        // Name, empty for *_
	MatchAs                          // Name, empty for _, after at most one of Patterns
	MatchOr                          // Patterns
)

// Pattern is a pattern of a Case.
type Pattern struct {
	Span
	Kind       PatternKind
	Name       string
	Value      Expr
	Keys       []Expr
	Attributes []string
	Patterns   []*Pattern
}

func (*Name) expr()          {}
func (*Constant) expr()      {}
func (*FString) expr()       {}
func (*Field) expr()         {}
func (*Attribute) expr()     {}
func (*Subscript) expr()     {}
func (*Slice) expr()         {}
func (*Call) expr()          {}
func (*Starred) expr()       {}
func (*Unary) expr()         {}
func (*Binary) expr()        {}
func (*Logical) expr()       {}
func (*Compare) expr()       {}
func (*Conditional) expr()   {}
func (*Lambda) expr()        {}
func (*Walrus) expr()        {}
func (*Await) expr()         {}
func (*Yield) expr()         {}
func (*Collection) expr()    {}
func (*Dict) expr()          {}
func (*Comprehension) expr() {}
func (*Magic) expr()         {}

func (*ExprStmt) stmt()    {}
func (*Assign) stmt()      {}
func (*AugAssign) stmt()   {}
func (*TypeAlias) stmt()   {}
func (*Delete) stmt()      {}
func (*Pass) stmt()        {}
func (*Break) stmt()       {}
func (*Continue) stmt()    {}
func (*Return) stmt()      {}
func (*Raise) stmt()       {}
func (*Assert) stmt()      {}
func (*Import) stmt()      {}
func (*ImportFrom) stmt()  {}
func (*Global) stmt()      {}
func (*If) stmt()          {}
func (*While) stmt()       {}
func (*For) stmt()         {}
func (*With) stmt()        {}
func (*Try) stmt()         {}
func (*Match) stmt()       {}
func (*FunctionDef) stmt() {}
func (*ClassDef) stmt()    {}
