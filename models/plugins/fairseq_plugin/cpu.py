"""The fast path on a CPU: bf16, fewer copies, and batches in slices that fit the cache."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import torch
from fairseq.modules import MultiheadAttention
from torch import Tensor

from models.plugins import fast

# Tokens times model width in one slice of a batch: about what keeps activations in the CPU's cache.
_SLICE = 1_000_000


def _slices(batch: dict[str, Any], count: int, padding: int) -> Iterator[dict[str, Any]]:
    """The batch in `count` parts of like length, each without the padding that it does not need."""

    def trimmed(tokens: Tensor) -> Tensor:
        return tokens[:, tokens.ne(padding).any(0)]

    given, target = batch["net_input"], batch["target"]
    order = (given["src_lengths"] + target.ne(padding).sum(1)).argsort(stable=True)
    for rows in order.chunk(count):
        yield {
            "net_input": {
                "src_tokens": trimmed(given["src_tokens"][rows]),
                "src_lengths": given["src_lengths"][rows],
                "prev_output_tokens": trimmed(given["prev_output_tokens"][rows]),
            },
            "target": trimmed(target[rows]),
            "ntokens": int(target[rows].ne(padding).sum()),
        }


def speed_up(model: Any) -> None:
    def to_bf16(layer: Any, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
        return (inputs[0].bfloat16(), *inputs[1:]) if torch.is_autocast_enabled("cpu") else inputs

    for module in model.modules():
        if isinstance(module, MultiheadAttention):
            # Selects fairseq's own attention, which copies less than torch's and uses our dropout.
            module.skip_embed_dim_check = True
        elif hasattr(module, "self_attn"):
            # Else the residual stream stays in fp32, and is converted at every matrix product.
            module.register_forward_pre_hook(to_bf16)


def train_step(step: Callable[..., Any], sample: Any, model: Any, criterion: Any) -> Any:
    """Gradients add up over the slices, so the update is that of the whole batch."""

    def loss(*inputs: Any) -> Any:
        with torch.autocast("cpu", enabled=fast.BF16):
            return criterion(*inputs)

    embeddings = model.decoder.embed_tokens
    tokens = sample["net_input"]["src_tokens"].numel() + sample["target"].numel()
    count = 1 + tokens * embeddings.embedding_dim // _SLICE
    logged: Counter[str] = Counter()
    for part in _slices(sample, count, embeddings.padding_idx):
        logged.update(step(part, model, loss)[2])
    return logged["loss"], logged["sample_size"], dict(logged)
