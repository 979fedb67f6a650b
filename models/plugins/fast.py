"""What both toolkits' plug-ins share: the device check, safe loading, a faster torch on a CPU."""

import argparse
import os
import sys
from functools import cache

import torch
from torch import Tensor

DEVICE = os.environ.get("MORPHLOOM_TOOLKIT_DEVICE", "cpu")
ON = bool(os.environ.get("MORPHLOOM_FAST_PATH")) and DEVICE == "cpu"
# Without these instructions torch emulates bf16, which is far slower than fp32.
HAS_BF16 = (
    DEVICE == "cpu"
    and torch.backends.mkldnn.is_available()
    and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()  # not in every torch
)
BF16 = ON and HAS_BF16

_POOL = 1 << 22
_stock_dropout = torch.nn.functional.dropout


def prepare(*stored_in_checkpoints: type) -> None:
    if DEVICE == "cuda" and not torch.cuda.is_available():
        sys.exit(
            f"The device is cuda, but torch {torch.__version__} finds no working GPU. "
            'Check `nvidia-smi`, or set "device: cpu" in config.yaml.'
        )
    # Checkpoints hold their options as objects. Only these are allowed, so loading runs no code.
    # The CUDA environment may have torch 2.3, which has no such list and loads any checkpoint.
    if torch.__version__ >= "2.4":
        torch.serialization.add_safe_globals([argparse.Namespace, *stored_in_checkpoints])
    if ON:
        torch.set_flush_denormal(True)
        torch.nn.functional.dropout = dropout


@cache
def _masks(p: float, dtype: torch.dtype) -> Tensor:
    return ((torch.rand(2 * _POOL, generator=torch.Generator()) >= p) / (1 - p)).to(dtype)


def dropout(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """Dropout by a random window on one long mask: drawing a fresh one takes a third of a step."""
    size = input.numel()
    if not training or not 0 < p < 1:
        return _stock_dropout(input, p, training, inplace)
    if size > _POOL:
        return torch.cat([dropout(part, p) for part in input.flatten().split(_POOL)]).view_as(input)
    start = int(torch.randint(_POOL, ()))
    return input * _masks(p, input.dtype)[start : start + size].view(input.shape)


def lines_right(logits: Tensor, target: Tensor, padding: int) -> int:
    """How many lines greedy decoding would get right: those where every best token is gold."""
    right = logits.argmax(-1).view_as(target).eq(target) | target.eq(padding)
    return int(right.all(1).sum())
