"""Writes random graphs with onnxruntime's answers: onnx_graphs.py FOLDER SEED COUNT LONGEST.

Each graph starts with the next of STEPS, and has up to LONGEST of them. A step that onnxruntime refuses is drawn anew.
"""

import copy
import math
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnx_oracle import record, run

rng = np.random.default_rng(int(sys.argv[2]))


def pick(*options: Any) -> Any:
    return options[rng.integers(len(options))]


def between(low: int, high: int) -> int:
    return int(rng.integers(low, high + 1))


def sizes(count: int, low: int = 1, high: int = 4) -> list[int]:
    return [between(low, high) for _ in range(count)]


class Graph:
    """A chain of nodes, which ends in the value x."""

    def __init__(self) -> None:
        self.opset = between(7, 23)
        self.type = np.dtype(pick("f4", "f4", "f4", "f8"))
        self.element = helper.np_dtype_to_tensor_dtype(self.type)
        self.x, self.shape = "x", sizes(1, 1, 2) + sizes(between(0, 3))
        self.nodes: list[onnx.NodeProto] = []
        self.stored: list[onnx.TensorProto] = []
        self.inputs = [helper.make_tensor_value_info("x", self.element, self.shape)]
        self.outputs: list[str] = []

    def since(self, opset: int, **attributes: Any) -> dict[str, Any]:
        """Keeps most attributes, if the opset has them."""
        return {name: value for name, value in attributes.items() if self.opset >= opset and pick(1, 1, 0)}

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"v{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def then(self, operator: str, *inputs: str, **attributes: Any) -> None:
        self.x = self.node(operator, self.x, *inputs, **attributes)

    def then_listed(self, operator: str, opset: int, name: str, values: list[int], **attributes: Any) -> None:
        """The list is an input from that opset on, and an attribute before."""
        if values and self.opset >= opset:
            self.then(operator, self.ints(values), **attributes)
        else:
            self.then(operator, **attributes, **({name: values} if values else {}))

    def constant(self, values: np.ndarray) -> str:
        name, form = f"c{len(self.stored)}", between(0, 3)
        element = helper.np_dtype_to_tensor_dtype(values.dtype)
        tensor = pick(numpy_helper.from_array(values, name), helper.make_tensor(name, element, values.shape, values.flatten()))
        kind = {"float32": "value_float", "int64": "value_int"}.get(values.dtype.name)
        if form == 0 and kind and self.opset >= 12 and values.ndim < 2:
            plain: dict[str, Any] = {kind + "s" * values.ndim: values.tolist()}
            return self.node("Constant", **plain)
        if form == 1 and self.opset >= 9:
            return self.node("Constant", value=tensor)
        self.stored.append(tensor)
        return name

    def ints(self, values: Any, kind: str = "i8") -> str:
        return self.constant(np.array(values, kind))

    def weights(self, *shape: int, low: int = -8) -> str:
        return self.constant(np.array(rng.integers(low, 9, shape) / 8, self.type))

    def operand(self, shape: Sequence[int]) -> str:
        """Returns a constant, or a further input."""
        if pick(0, 1):
            return self.weights(*shape)
        self.inputs.append(helper.make_tensor_value_info(f"x{len(self.inputs)}", self.element, shape))
        return self.inputs[-1].name

    def narrower(self) -> list[int]:
        """Returns a shape that broadcasts to that of x."""
        return [pick(1, size, size) for size in self.shape[between(0, len(self.shape)) :]]

    def axes(self, least: int = 1, rank: int = 0) -> list[int]:
        rank = rank or len(self.shape)
        return [int(axis) - pick(0, rank * (self.opset >= 11)) for axis in rng.permutation(rank)[: between(least, rank)]]

    def model(self) -> bytes:
        outputs = [helper.make_tensor_value_info(name, self.element, None) for name in [*self.outputs, self.x]]
        graph = helper.make_graph(self.nodes, "g", self.inputs, outputs, self.stored)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", self.opset)], ir_version=10).SerializeToString()


def plain(g: Graph, operator: str) -> None:
    g.then(operator)


def cast(g: Graph, operator: str) -> None:
    g.then(operator, to=onnx.TensorProto.DOUBLE)
    g.then(operator, to=g.element)


def dropout(g: Graph, operator: str) -> None:
    if g.opset < 12:
        g.then(operator, ratio=0.5)
    else:
        g.then(operator, *[g.constant(np.array(0.5, "f4")), g.ints(False, "?")][: between(0, 2)])


def flatten(g: Graph, operator: str) -> None:
    g.then(operator, **g.since(1, axis=pick(len(g.shape), g.axes()[0])))


def reshape(g: Graph, operator: str) -> None:
    g.then(operator, g.ints(pick([-1], [0, -1], [1, -1, 1], g.shape[::-1])), **g.since(14, allowzero=pick(0, 1)))


def shape(g: Graph, operator: str) -> None:
    first = g.node("Gather", g.node(operator, g.x, **g.since(15, start=pick(0, -1, -9), end=pick(-1, 1, 9))), g.ints([0]))
    first = g.node("Div", g.node("Add", g.node("Mul", first, g.ints(3)), g.ints(2)), g.ints(3))
    g.then("Reshape", g.node("Concat", first, g.ints([-1]), axis=0))


def constant_of_shape(g: Graph, operator: str) -> None:
    value = numpy_helper.from_array(np.array([1.5], g.type))
    g.then("Add", g.node(operator, g.node("Shape", g.x), **g.since(1, value=value)))


def where(g: Graph, operator: str) -> None:
    g.x = g.node(operator, g.node("Equal", g.ints(rng.integers(0, 2, g.narrower())), g.ints(1)), g.x, g.operand(g.narrower()))


def squeeze(g: Graph, operator: str) -> None:
    g.then_listed(operator, 13, "axes", [axis for axis in g.axes(0) if g.shape[axis] == 1])


def unsqueeze(g: Graph, operator: str) -> None:
    count = between(1, 2)
    g.then_listed(operator, 13, "axes", g.axes(count, len(g.shape) + count)[:count])


def transpose(g: Graph, operator: str) -> None:
    g.then(operator, **g.since(1, perm=rng.permutation(len(g.shape)).tolist()))


def expand(g: Graph, operator: str) -> None:
    g.then(operator, g.ints(sizes(between(0, 1)) + [pick(1, size if size > 1 else 3) for size in g.shape]))


def tile(g: Graph, operator: str) -> None:
    g.then(operator, g.ints(sizes(len(g.shape), 1, 2)))


def slice_(g: Graph, operator: str) -> None:
    axes, kind = g.axes(), pick("i8", "i4")
    starts, ends = sizes(len(axes), -5, 2), [pick(between(-2, 5), np.iinfo(kind).min, 99) for _ in axes]
    steps = [pick(1, 2, -1, -2) for _ in axes]
    if g.opset < 10:
        g.then(operator, starts=starts, ends=ends, **g.since(1, axes=axes))
    else:
        g.then(operator, *[g.ints(values, kind) for values in [starts, ends, axes, steps][: between(2, 4)]])


def split(g: Graph, operator: str) -> None:
    axis = g.axes()[0]
    if pick(0, 1):
        first = between(0, g.shape[axis])
        g.then_listed(operator, 13, "split", [first, g.shape[axis] - first], axis=axis)
    else:
        g.then(operator, axis=axis, **g.since(18, num_outputs=2))
    g.outputs.append(g.x + "b")
    g.nodes[-1].output.insert(pick(0, 1), g.x + "b")


def gather(g: Graph, operator: str) -> None:
    axis = g.axes()[0]
    g.then(operator, g.ints(rng.integers(-g.shape[axis], g.shape[axis], sizes(between(0, 2), 1, 2)), pick("i4", "i8")), axis=axis)


def gather_nd(g: Graph, operator: str) -> None:
    first = np.array(g.shape[: between(1, len(g.shape))])
    g.then(operator, g.ints(rng.integers(-first, first, [*sizes(between(0, 2), 1, 2), len(first)])))


def concat(g: Graph, operator: str) -> None:
    axis, other = g.axes()[0], list(g.shape)
    other[axis] = between(1, 2)
    g.then(operator, *pick([], [g.operand(other)], [g.node("Relu", g.x), g.x]), axis=axis)


def pad(g: Graph, operator: str) -> None:
    mode = g.since(1, mode=pick("constant", "reflect", "edge", "wrap" if g.opset >= 19 else "edge"))
    least = -1 if mode.get("mode", "constant") == "constant" else 0
    if g.opset < 11:
        g.then(operator, pads=sizes(2 * len(g.shape), least, 1), **mode, **g.since(1, value=0.5))
    elif g.opset < 18 or pick(0, 1):
        g.then(operator, g.ints(sizes(2 * len(g.shape), least, 1)), *pick([], [g.weights()]), **mode)
    else:
        axes, most = g.axes(), 1 if mode.get("mode") == "wrap" else 2  # onnxruntime reads stray memory if it wraps twice
        g.then(operator, g.ints(sizes(2 * len(axes), least, most)), pick("", g.weights()), g.ints(axes), **mode)


def binary(g: Graph, operator: str) -> None:
    other = pick(g.operand(g.narrower()), g.node("Relu", g.x))
    g.x = g.node(operator, *pick([g.x, other], [other, g.x]))


def variadic(g: Graph, operator: str) -> None:
    g.then(operator, *[g.operand(g.narrower()) for _ in range(between(0, 2))])


def scale(g: Graph, operator: str) -> None:
    factor = g.weights(*g.narrower(), low=1)
    for _ in range(between(0, 1)):
        factor = g.node(pick("Add", "Mul", "Div"), factor, g.weights(low=1))
    g.x = g.node(operator, *pick([g.x, factor], [factor, g.x] if operator == "Mul" else [g.x, factor]))


def root(g: Graph, operator: str) -> None:
    g.then(pick("Mul", "Div"), g.node(operator, g.node("Add", g.weights(*g.narrower(), low=1), g.weights(low=1))))


def matmul(g: Graph, operator: str) -> None:
    if pick(0, 1):
        g.then(operator, g.weights(g.shape[-1], *sizes(pick(0, 1, 1))))
    else:
        g.x = g.node(operator, g.weights(*sizes(pick(0, 1, 1)), g.shape[-2:][0]), g.x)


def gemm(g: Graph, operator: str) -> None:
    g.then("Flatten")
    own, width, flips = [g.shape[0], math.prod(g.shape[1:])], between(1, 4), [pick(0, 1), pick(0, 1)]
    if pick(1, 1, 0):
        rows, inner = own[:: 1 - 2 * flips[0]]
        operands, result = [g.x, g.weights(*[inner, width][:: 1 - 2 * flips[1]])], [rows, width]
    else:
        inner, columns = own[:: 1 - 2 * flips[1]]
        operands, result = [g.weights(*[width, inner][:: 1 - 2 * flips[0]]), g.x], [width, columns]
    if g.opset < 11 or pick(1, 1, 0):
        operands.append(g.operand(pick([], result[1:], [result[0], 1], result)))
    g.x = g.node(operator, *operands, transA=flips[0], transB=flips[1], **g.since(1, alpha=0.3, beta=pick(0.0, -1.5)))


def batch_norm(g: Graph, operator: str) -> None:
    g.then(operator, *[g.weights(g.shape[1], low=low) for low in (-8, -8, -8, 1)], **g.since(1, epsilon=0.01))


def sliding(g: Graph, dilated: int) -> dict[str, Any]:
    """onnxruntime's pools leave the dilation out of automatic padding, and its convolution refuses the two together."""
    rank = len(g.shape) - 2
    assert rank > 0
    attributes = {"kernel_shape": sizes(rank, 1, 3), **g.since(1, strides=sizes(rank, 1, 3))}
    if pick(0, 0, 1):
        attributes["strides"] = [between(1, size) for size in attributes["kernel_shape"]]
        return {**attributes, "auto_pad": pick("SAME_UPPER", "SAME_LOWER", "VALID")}
    pads = [between(0, size - 1) for size in attributes["kernel_shape"] * 2]
    return {**attributes, **g.since(1, pads=pads, auto_pad="NOTSET"), **g.since(dilated, dilations=sizes(rank, 1, 2))}


def conv(g: Graph, operator: str) -> None:
    attributes, groups = sliding(g, 1), pick(1, g.shape[1], 2 - g.shape[1] % 2)
    filters, kernel = groups * between(1, 2), attributes.pop("kernel_shape")
    weights = g.weights(filters, g.shape[1] // groups, *kernel)
    g.then(operator, weights, *pick([], [g.weights(filters)]), group=groups, **attributes, **g.since(1, kernel_shape=kernel))


def pool(g: Graph, operator: str) -> None:
    attributes = {**sliding(g, 10 if operator == "MaxPool" else 19), **g.since(10, ceil_mode=pick(0, 1, 1))}
    if not attributes.get("ceil_mode"):  # onnxruntime would take a kernel that overhangs, against the standard
        reach = (np.array(attributes["kernel_shape"]) - 1) * attributes.get("dilations", 1)
        assert all(reach < g.shape[2:])
    if operator == "AveragePool":
        attributes |= g.since(19 if attributes.get("ceil_mode") else 7, count_include_pad=1)
    g.then(operator, **attributes)


def reduce(g: Graph, operator: str) -> None:
    opset = 13 if operator == "ReduceSum" else 18
    g.then_listed(operator, opset, "axes", g.axes(0), **g.since(1, keepdims=pick(0, 1)), **g.since(opset, noop_with_empty_axes=1))


def leaky(g: Graph, operator: str) -> None:
    g.then(operator, **g.since(1, alpha=pick(0.0, 0.2, -0.5, 1.5)))


def prelu(g: Graph, operator: str) -> None:
    g.then(operator, g.weights(*g.narrower()))


def clip(g: Graph, operator: str) -> None:
    if g.opset < 11:
        g.then(operator, **g.since(1, min=pick(0.0, -0.5), max=0.75))
    else:
        g.then(operator, *[pick("", g.weights(), g.weights()) for _ in range(pick(0, 1, 2, 2))])


def softmax(g: Graph, operator: str) -> None:
    g.then(operator, **g.since(1, axis=g.axes()[0]))


FAMILIES: dict[Callable[[Graph, str], None], str] = {
    plain: "Identity Neg Abs Relu Sigmoid Tanh Softplus GlobalMaxPool GlobalAveragePool",
    cast: "Cast", dropout: "Dropout", flatten: "Flatten", reshape: "Reshape", shape: "Shape", where: "Where",
    constant_of_shape: "ConstantOfShape", squeeze: "Squeeze", unsqueeze: "Unsqueeze", transpose: "Transpose",
    expand: "Expand", tile: "Tile", slice_: "Slice", split: "Split", gather: "Gather", concat: "Concat", pad: "Pad",
    binary: "Add Sub", variadic: "Sum Max Min", scale: "Mul Div", root: "Sqrt Reciprocal", matmul: "MatMul", gemm: "Gemm",
    batch_norm: "BatchNormalization", conv: "Conv", pool: "MaxPool AveragePool",
    reduce: "ReduceMax ReduceMin ReduceMean ReduceSum", leaky: "LeakyRelu", prelu: "PRelu", clip: "Clip",
    softmax: "Softmax LogSoftmax", gather_nd: "GatherND",
}
STEPS = [(step, operator) for step, operators in FAMILIES.items() for operator in operators.split()]


def extended(g: Graph, step: Callable[[Graph, str], None], operator: str) -> Graph | None:
    g = copy.deepcopy(g)
    try:
        step(g, operator)
        result = run(g.model(), rng)[1][-1]
    except Exception:  # noqa: BLE001 - the errors of onnxruntime share no narrower class
        return None
    g.shape = list(result.shape)
    return g if 0 < result.size <= 200 and np.abs(result).max() < 100 else None


def main() -> None:
    for i in range(int(sys.argv[3])):
        step, operator = STEPS[i % len(STEPS)]
        g = next(filter(None, (extended(Graph(), step, operator) for _ in range(1000))))
        for _ in range(between(1, int(sys.argv[4])) - 1):
            g = extended(g, *pick(*STEPS)) or g
        path = Path(sys.argv[1], f"{operator}-{i}.onnx")
        path.write_bytes(g.model())
        record(path, rng)


main()
