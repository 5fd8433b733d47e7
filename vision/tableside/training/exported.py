"""Loading a shipped ONNX model back into its torch network, so that training can go on from it."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from tableside.vision.reading.crops import Pixels


def _module_of(node: str) -> str:
    """From `/scores/scores.0/conv/Conv` to `scores.0.conv`."""
    parts = node.split("/")[1:-1]
    return ".".join(
        a for a, b in zip(parts, [*parts[1:], ""], strict=True) if not b.startswith(f"{a}.")
    )


def _exported_layers(path: Path) -> list[tuple[str, list[Pixels]]]:
    """The numbers of each layer that has any, in the order of running, out of 8 bits if need be."""
    graph = onnx.load(path).graph
    values = {each.name: to_array(each) for each in graph.initializer}
    layers = []
    for node in graph.node:
        known = [values[name] for name in node.input if name in values]
        if node.op_type == "DequantizeLinear" and node.input[0] in values:
            steps, scale = known[:2]
            values[node.output[0]] = steps * scale.reshape(-1, *[1] * (steps.ndim - 1))
        elif node.op_type == "Identity" and known:
            values[node.output[0]] = known[0]
        elif node.op_type in ("Conv", "Gemm", "MatMul", "BatchNormalization"):
            layers.append(
                (_module_of(node.name), [known[0].T] if node.op_type == "MatMul" else known)
            )
    return layers


def _pass_through(norm: Any, inputs: tuple[Tensor]) -> None:
    """Set a batch norm so that, on inputs like these, it only adds its bias."""
    variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
    norm.running_mean, norm.running_var = mean, variance
    norm.weight.copy_((variance + norm.eps).sqrt())
    norm.bias.add_(mean)


@torch.no_grad()
def load_exported(network: nn.Module, path: Path, sample: Tensor) -> None:
    """Export folds each batch norm into its convolution, and `sample` serves to unfold it."""
    modules: dict[str, Any] = dict(network.named_modules())
    following, hooks = dict(pairwise(modules)), []
    for name, numbers in _exported_layers(path):
        layer, after = modules[name], modules[following.get(name, name)]
        own = [layer.weight, layer.bias]
        if isinstance(layer, nn.BatchNorm1d):
            own += [layer.running_mean, layer.running_var]
        elif isinstance(after, nn.BatchNorm2d):
            own[1] = after.bias
            hooks.append(after.register_forward_pre_hook(_pass_through))
        for parameter, values in zip(own, numbers, strict=False):
            parameter.copy_(torch.from_numpy(np.array(values, np.float32)))
    network.eval()(sample)
    for hook in hooks:
        hook.remove()
    network.train()
