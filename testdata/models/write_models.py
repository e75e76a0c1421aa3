"""Writes the networks of the script tests, which are small enough to work out by hand."""

import gzip
from pathlib import Path

from onnx import parser

GRAPHS = {
    # The scores are 3a + 4b and 5.
    "line": """(float[N,2] x) => (float[N,2] y) <float[2,2] w = {3,4,0,0}, float[2] b = {0,5}>
        { y = Gemm <transB = 1> (x, w, b) }""",
    # The one score is a - b.
    "binary": "(float[N,2] x) => (float[N,1] y) <float[2,1] w = {1,-1}> { z = MatMul(x, w) y = Sigmoid(z) }",
    # The value is |a - b|.
    "gap": """(float[N,2] x) => (float[N,1] y) <float[2,2] w = {1,-1,-1,1}, float[2,1] v = {1,1}>
        { z = MatMul(x, w) h = Relu(z) y = MatMul(h, v) }""",
    "unsupported": "(float[N,2] x) => (float[N,2] y) { y = Erf(x) }",
}

for name, graph in GRAPHS.items():
    model = parser.parse_model(f'<ir_version: 8, opset_import: ["" : 17]> {name} {graph}')
    if name == "unsupported":
        model.graph.node[0].name = "\x1b[31m##[error]%s"
    Path(__file__).with_name(f"{name}.onnx").write_bytes(model.SerializeToString())

line = Path(__file__).with_name("line.onnx")
line.with_suffix(".onnx.gz").write_bytes(gzip.compress(line.read_bytes(), mtime=0))
