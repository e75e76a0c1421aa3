"""Records what onnxruntime makes of a model, for the tests of the ONNX reader."""

import json
from pathlib import Path

import numpy as np
import onnxruntime

onnxruntime.set_default_logger_severity(4)


def run(model: str | bytes, rng: np.random.Generator) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Returns random inputs, with an open axis of size 1, and their outputs."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    feed = {}
    for port in session.get_inputs():
        shape = [size if isinstance(size, int) else 1 for size in port.shape]
        feed[port.name] = np.array(rng.integers(-32, 33, shape) / 16, "f8" if "double" in port.type else "f4")
    return list(feed.values()), session.run(None, feed)


def record(path: Path, rng: np.random.Generator) -> None:
    """Writes NAME.json beside NAME.onnx."""
    inputs, outputs = run(str(path), rng)
    answer = {
        "input": [float(x) for values in inputs for x in values.flat],
        "output": [float(f"{y:.6g}") for values in outputs for y in values.flat],
        "shapes": [values.shape for values in outputs],
    }
    path.with_suffix(".json").write_text(json.dumps(answer, separators=(",", ":")))
