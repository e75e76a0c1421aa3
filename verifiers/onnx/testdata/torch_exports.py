"""Writes ordinary PyTorch models as both of its exporters do, with onnxruntime's answers: torch_exports.py FOLDER."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnx_oracle import record
from torch import Tensor, nn
from torch.nn import functional


class Wired(nn.Module):
    """Layers with a function that joins them."""

    def __init__(self, wiring: Callable[..., Tensor], *layers: nn.Module) -> None:
        super().__init__()
        self.wiring, self.layers = wiring, nn.ModuleList(layers)

    def forward(self, x: Tensor) -> Tensor:
        return self.wiring(x, *self.layers)


def views(x: Tensor, conv: nn.Module, dense: nn.Module) -> Tensor:
    x = functional.max_pool2d(functional.relu(conv(x)), 2)
    x = x.view(x.size(0), x.size(1), -1).permute(0, 2, 1).contiguous().view(-1, x.size(1) * x.size(2) * x.size(3))
    return functional.log_softmax(dense(x), dim=1)


def slices(x: Tensor, dense: nn.Module, token: nn.PReLU) -> Tensor:
    left, right = x.chunk(2, dim=1)
    last = torch.stack([x[:, 0], x[:, -1]], dim=1).unsqueeze(1).squeeze(1)
    more = [token.weight.expand(x.size(0), -1), x.new_ones(x.size(0), 1), x[:, :1].repeat(1, 2), x.split([2, 4], 1)[0]]
    return torch.cat([dense(left) - right, x[:, 1::2], x[:, [3, 1]], x.flip(1), last, *more], dim=1)


def extremes(x: Tensor) -> Tensor:
    parts = [x.abs(), x.clamp(min=0.1), torch.maximum(x, -2 * x), torch.minimum(x, x / 3), x.amax(1, True), x.amin(1, True)]
    return torch.cat([*parts, x.max(1, True).values, x.sum(1, True), 1 - x], 1)


VECTOR, IMAGE = (6,), (2, 6, 6)
MODELS: dict[str, tuple[tuple[int, ...], list[nn.Module]]] = {
    "dense": (VECTOR, [nn.Linear(6, 5), nn.BatchNorm1d(5), nn.ReLU(), nn.Dropout(), nn.Linear(5, 3, False), nn.Softmax(1)]),
    "activations": (VECTOR, [nn.LeakyReLU(), nn.PReLU(6), nn.ReLU6(), nn.Tanh(), nn.Hardtanh(0, 0.5), nn.Sigmoid()]),
    "conv": (IMAGE, [nn.Conv2d(2, 4, 3, padding=1), nn.BatchNorm2d(4), nn.ReLU(), nn.MaxPool2d(3, 2, ceil_mode=True), nn.Dropout2d(),
                     nn.Conv2d(4, 2, 2, padding="same", groups=2), nn.AvgPool2d(2, padding=1), nn.Flatten(), nn.Linear(8, 3)]),
    "padding": (IMAGE, [nn.ZeroPad2d((1, 0, 0, 1)), nn.Conv2d(2, 2, 3, 2, 1, padding_mode="reflect"), nn.ReplicationPad2d(1)]),
    "signal": ((2, 8), [nn.Conv1d(2, 3, 3, dilation=2), nn.MaxPool1d(2), nn.BatchNorm1d(3), nn.Linear(2, 2), nn.AdaptiveAvgPool1d(1)]),
    "residual": (IMAGE, [Wired(lambda x, f: (x + f(x)).relu(), nn.Conv2d(2, 2, 3, padding=1)), nn.AdaptiveAvgPool2d(2), nn.AdaptiveAvgPool2d(1),
                         Wired(lambda x: (x.mean((2, 3)) - 0.13) / 0.31)]),
    "views": (IMAGE, [Wired(views, nn.Conv2d(2, 2, 3), nn.Linear(8, 3))]),
    "slices": (VECTOR, [Wired(slices, nn.Linear(3, 3), nn.PReLU(2))]),
    "extremes": (VECTOR, [Wired(extremes)]),
}
EXPORTS: dict[str, dict[str, Any]] = {
    "fixed": {"external_data": False},
    "open-external": {"dynamic_shapes": ({0: "batch"},)},
    "script11-open": {"dynamo": False, "opset_version": 11, "dynamic_axes": {"x": {0: "batch"}}},
    "script17-unfolded": {"dynamo": False, "opset_version": 17, "do_constant_folding": False},
}


def main() -> None:
    rng = np.random.default_rng(1)
    for name, (shape, layers) in MODELS.items():
        model = nn.Sequential(*layers)
        model(torch.randn(8, *shape))  # gives batch norms their statistics
        for form, options in EXPORTS.items():
            path = Path(sys.argv[1], f"torch-{name}-{form}.onnx")
            torch.onnx.export(model.eval(), (torch.randn(2, *shape),), path, input_names=["x"], verbose=False, **options)
            record(path, rng)


main()
