"""Say what CPython and IPython make of each cell and script under the given folders.

Prints one JSON object a line. Its tree is in the notation of dump in dump_test.go.
A .cells file holds cells between lines of four dashes.
"""

import ast
import json
import math
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

SUFFIXES = (".py", ".ipynb", ".cells")

OPERATORS = {
    "Add": "+", "Sub": "-", "Mult": "*", "MatMult": "@", "Div": "/", "Mod": "%", "Pow": "**",
    "LShift": "<<", "RShift": ">>", "BitOr": "|", "BitXor": "^", "BitAnd": "&", "FloorDiv": "//",
    "And": "and", "Or": "or", "Invert": "~", "Not": "not", "UAdd": "+", "USub": "-",
    "Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=",
    "Is": "is", "IsNot": "is not", "In": "in", "NotIn": "not in",
}  # fmt: skip

# CPython's node, then ours with its fields in order: Ours=theirs, or Ours:value for a fixed one.
NODES = """
Name Name ID=id
JoinedStr FString Parts=values
TemplateStr FString Template:true Parts=values
FormattedValue Field Value=value Conversion=conversion Format=format_spec
Interpolation Field Value=value Conversion=conversion Format=format_spec
Attribute Attribute Value=value Name=attr
Subscript Subscript Value=value Index=slice
Slice Slice Lower=lower Upper=upper Step=step
Call Call Func=func Args=args Keywords=keywords
keyword Keyword Name=arg Value=value
Starred Starred Value=value
UnaryOp Unary Op=op Operand=operand
BinOp Binary Op=op Left=left Right=right
BoolOp Logical Op=op Values=values
Compare Compare Left=left Ops=ops Rights=comparators
IfExp Conditional Test=test Then=body Else=orelse
Lambda Lambda Params=args Body=body
NamedExpr Walrus Target=target Value=value
Await Await Value=value
Yield Yield Value=value
YieldFrom Yield From:true Value=value
Tuple Collection Items=elts
List Collection Kind:1 Items=elts
Set Collection Kind:2 Items=elts
Dict Dict Keys=keys Values=values
ListComp Comprehension Kind:1 Value=elt Clauses=generators
SetComp Comprehension Kind:2 Value=elt Clauses=generators
DictComp Comprehension Kind:3 Key=key Value=value Clauses=generators
GeneratorExp Comprehension Kind:4 Value=elt Clauses=generators
comprehension Clause Async=is_async Target=target Iter=iter Ifs=ifs
TypeVar TypeParam Name=name Bound=bound Default=default_value
TypeVarTuple TypeParam Stars:1 Name=name Default=default_value
ParamSpec TypeParam Stars:2 Name=name Default=default_value
Expr ExprStmt Value=value
Assign Assign Targets=targets Value=value
AnnAssign Assign Targets=target Annotation=annotation Value=value
AugAssign AugAssign Op=op Target=target Value=value
TypeAlias TypeAlias Name=name TypeParams=type_params Value=value
Delete Delete Targets=targets
Pass Pass
Break Break
Continue Continue
Return Return Value=value
Raise Raise Value=exc Cause=cause
Assert Assert Test=test Message=msg
Import Import Names=names
ImportFrom ImportFrom Level=level Module=module Names=names
alias Alias Name=name As=asname
Global Global Names=names
Nonlocal Global Nonlocal:true Names=names
If If Test=test Body=body Else=orelse
While While Test=test Body=body Else=orelse
For For Target=target Iter=iter Body=body Else=orelse
AsyncFor For Async:true Target=target Iter=iter Body=body Else=orelse
With With Items=items Body=body
AsyncWith With Async:true Items=items Body=body
withitem WithItem Context=context_expr Target=optional_vars
Try Try Body=body Handlers=handlers Else=orelse Finally=finalbody
TryStar Try Star:true Body=body Handlers=handlers Else=orelse Finally=finalbody
ExceptHandler Handler Type=type Name=name Body=body
Match Match Subject=subject Cases=cases
match_case Case Pattern=pattern Guard=guard Body=body
MatchValue Pattern Value=value
MatchSequence Pattern Kind:1 Patterns=patterns
MatchMapping Pattern Kind:2 Name=rest Keys=keys Patterns=patterns
MatchClass Pattern Kind:3 Value=cls Attributes=kwd_attrs Patterns=patterns
MatchStar Pattern Kind:4 Name=name
MatchAs Pattern Kind:5 Name=name Patterns=pattern
MatchOr Pattern Kind:6 Patterns=patterns
FunctionDef FunctionDef Name=name Decorators=decorator_list TypeParams=type_params Params=args Returns=returns Body=body
AsyncFunctionDef FunctionDef Async:true Name=name Decorators=decorator_list TypeParams=type_params Params=args Returns=returns Body=body
ClassDef ClassDef Name=name Decorators=decorator_list TypeParams=type_params Bases=bases Keywords=keywords Body=body
"""
LAYOUTS = {row.split()[0]: row.split()[1:] for row in NODES.strip().splitlines()}


def quote(value: str | bytes) -> str:
    if isinstance(value, str):
        value = re.sub("[\ud800-\udfff]", "\ufffd", value).encode()
    escaped = re.sub(rb"[^ -~]|[\"\\]", lambda m: b"\\x%02x" % m[0][0], value)
    return f'"{escaped.decode()}"' if value else ""


def number(value: float) -> str:
    if value > sys.float_info.max:
        value = math.inf
    return f"{value:.17g}".replace("inf", "+Inf") if value else ""


class Dumper:
    """Writes CPython's tree as ours. An empty string stands for a field that is left out."""

    def __init__(self, source: str) -> None:
        self.source = source.encode()
        self.lines = [0] + [m.end() for m in re.finditer(rb"\r\n?|\n", self.source)]

    def span(self, node: Any) -> tuple[int, int]:
        return (
            self.lines[node.lineno - 1] + node.col_offset,
            self.lines[node.end_lineno - 1] + node.end_col_offset,
        )

    def record(self, name: str, node: ast.AST, fields: dict[str, str]) -> str:
        span = "@{}:{}".format(*self.span(node)) if hasattr(node, "lineno") else ""
        body = " ".join(f"{key}={value}" for key, value in fields.items() if value)
        return f"{name}{span}{{{body}}}"

    def dump(self, node: Any) -> str:
        match node:
            case None | False:
                return ""
            case True:
                return "true"
            case int():
                return str(node) if node > 0 else ""
            case str():
                return quote(node)
            case list():
                return listed([self.dump(item) or "nil" for item in node])
            case ast.Constant():
                return self.constant(node, node.value)
            case ast.MatchSingleton():
                value = self.constant(node, node.value)
                return self.record("Pattern", node, {"Value": value})
            case ast.arguments():
                return listed(list(self.params(node)))
        kind = type(node).__name__
        if kind in OPERATORS:
            return quote(OPERATORS[kind])
        name, *layout = LAYOUTS[kind]
        return self.record(name, node, dict(self.field(node, f) for f in layout))

    def field(self, node: Any, layout: str) -> tuple[str, str]:
        if ":" in layout:
            ours, _, fixed = layout.partition(":")
            return ours, fixed
        ours, _, theirs = layout.partition("=")
        value = getattr(node, theirs)
        if theirs == "is_async":
            value = bool(value)
        elif ours in ("Targets", "Patterns") and isinstance(value, ast.AST):
            value = [value]
        elif ours == "Patterns" and isinstance(node, ast.MatchClass):
            value = value + node.kwd_patterns
        return ours, self.dump(value)

    def constant(self, node: ast.AST, value: object) -> str:
        match value:
            case None:
                fields = {}
            case bool():
                fields = {"Kind": "1" if value else "2"}
            case int() | float():
                kind = "4" if isinstance(value, int) else "5"
                fields = {"Kind": kind, "Number": number(value)}
            case complex():
                fields = {"Kind": "6", "Number": number(value.imag)}
            case str() | bytes():
                kind = "7" if isinstance(value, str) else "8"
                start, end = self.span(node)
                named = b"\\N{" in self.source[start:end]  # left undecoded
                fields = {"Kind": kind, "Text": "" if named else quote(value)}
            case _:
                fields = {"Kind": "3"}
        return self.record("Constant", node, fields)

    def params(self, node: ast.arguments) -> Iterator[str]:
        positional = node.posonlyargs + node.args
        defaults = dict(
            zip(reversed(positional), reversed(node.defaults), strict=False)
        )
        keyword_defaults = dict(zip(node.kwonlyargs, node.kw_defaults, strict=True))
        kinds: tuple[Sequence[ast.arg | None], ...] = (
            node.posonlyargs,
            node.args,
            [node.vararg],
            node.kwonlyargs,
            [node.kwarg],
        )
        for kind, args in enumerate(kinds):
            for arg in filter(None, args):
                fields = {
                    "Kind": self.dump(kind),
                    "Name": quote(arg.arg),
                    "Annotation": self.dump(arg.annotation),
                    "Default": self.dump(
                        defaults.get(arg) or keyword_defaults.get(arg)
                    ),
                }
                yield self.record("Param", arg, fields)


def listed(items: list[str]) -> str:
    return f"[{' '.join(items)}]" if items else ""


def parse(source: str) -> ast.Module | None:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def ipython_accepts(source: str) -> bool:
    manager: Any = TransformerManager  # it has no annotations
    # The transformer leaves the body of a cell magic to the magic.
    source = re.sub(r"\A\s*%%(time|timeit|capture|prun)\b.*", "", source)
    try:
        return parse(manager().transform_cell(source)) is not None
    except (SyntaxError, RuntimeError):
        return False


def sources(path: Path) -> Iterator[tuple[str, str]]:
    try:
        text = path.read_bytes().decode("utf-8-sig")
        if path.suffix == ".py":
            yield str(path), text
            return
        if path.suffix == ".cells":
            for index, source in enumerate(text.split("\n----\n"), 1):
                yield f"{path.name}, cell {index}", source
            return
        notebook = json.loads(text)
    except (OSError, ValueError):
        return
    for index, cell in enumerate(
        notebook.get("worksheets", [notebook])[0].get("cells", []), 1
    ):
        if cell["cell_type"] == "code":
            source = "".join(cell.get("source", cell.get("input", "")))
            yield f"{path}, cell {index}", source.encode(errors="replace").decode()


def main() -> None:
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(100_000)
    for folder in sys.argv[1:]:
        for path in sorted(p for p in Path(folder).rglob("*") if p.suffix in SUFFIXES):
            for name, source in sources(path):
                module = parse(source)
                verdict = {
                    "name": name,
                    "source": source,
                    "python": module is not None,
                    "ipython": module is not None or ipython_accepts(source),
                    "tree": Dumper(source).dump(module.body) if module else "",
                }
                print(json.dumps(verdict))


if __name__ == "__main__":
    main()
