"""The training loop that the networks share, and their export to ONNX."""

import io
import warnings
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import Tensor, nn

T = TypeVar("T")


def descend(
    network: nn.Module,
    batches: Sequence[T],
    loss: Callable[[nn.Module, T], Tensor],
    rate: float,
    decay: float = 0.1,
    second_moment: float = 0.999,
) -> None:
    torch.set_flush_denormal(True)
    optimiser = torch.optim.AdamW(
        network.parameters(), rate, (0.9, second_moment), weight_decay=decay, fused=True
    )
    # One cycle needs a few updates on each of its slopes.
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, max(len(batches), 20), pct_start=0.2, cycle_momentum=False
    )
    for batch in batches:
        optimiser.zero_grad()
        loss(network, batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step()
        schedule.step()
    network.eval()


def exported(network: nn.Module, example: Sequence[Tensor], axes: Sequence[Sequence[int]]) -> bytes:
    """Inputs are named by their position, and `axes` lists those of each that may vary."""
    graph, names = io.BytesIO(), [f"x{number}" for number in range(len(example))]
    varying = {n: {a: f"{n}.{a}" for a in own} for n, own in zip(names, axes, strict=True)}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network,
            tuple(example),
            graph,
            input_names=names,
            dynamic_axes=varying,
            opset_version=17,
            dynamo=False,
        )
    return graph.getvalue()
