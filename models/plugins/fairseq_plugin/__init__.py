"""fairseq's `--user-dir`: the translation task, with dev accuracy, new tokens and the fast path."""

import shutil
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import torch
from fairseq.file_io import PathManager
from fairseq.logging import metrics
from fairseq.modules import MultiheadAttention
from fairseq.optim import adam
from fairseq.tasks import register_task
from fairseq.tasks.translation import TranslationConfig, TranslationTask
from torch import Tensor

from models.plugins import fast

from . import languages
from .beam import Generator

fast.prepare()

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


def _speed_up(model: Any) -> None:
    def to_bf16(layer: Any, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
        return (inputs[0].bfloat16(), *inputs[1:]) if torch.is_autocast_enabled("cpu") else inputs

    for module in model.modules():
        if isinstance(module, MultiheadAttention):
            # Selects fairseq's own attention, which copies less than torch's and uses our dropout.
            module.skip_embed_dim_check = True
        elif hasattr(module, "self_attn"):
            # Else the residual stream stays in fp32, and is converted at every matrix product.
            module.register_forward_pre_hook(to_bf16)


def _grow_embeddings(model: Any, state: dict[str, Tensor], *_: Any) -> None:
    """Tokens that the model to start from never saw keep their fresh rows, after its own."""
    for name, fresh in model.state_dict().items():
        if name.endswith(("embed_tokens.weight", "output_projection.weight")) and name in state:
            state[name] = torch.cat([state[name], fresh[len(state[name]) :].cpu()])


def _copy_whole(source: str, target: str, overwrite: bool) -> Path:
    """A job killed while saving must not leave half a checkpoint to resume from."""
    return Path(shutil.copyfile(source, "copying")).replace(target)


@register_task("morphloom", dataclass=TranslationConfig)
class Task(TranslationTask):
    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> Any:
        model = super().build_model(cfg, from_checkpoint)
        # The public name for this is missing from torch 2.3, which the CUDA environment may have.
        model._register_load_state_dict_pre_hook(_grow_embeddings, with_module=True)
        if getattr(cfg, "arch", "") == languages.ARCHITECTURE:
            languages.add_embedding(model.decoder)
        if fast.ON:
            _speed_up(model)
        return model

    def build_generator(self, models: Any, options: Any, **rest: Any) -> Any:
        return super().build_generator(models, options, seq_gen_cls=Generator, **rest)

    def train_step(self, sample: Any, model: Any, criterion: Any, **rest: Any) -> Any:
        step = super().train_step
        if not fast.ON:
            return step(sample, model, criterion, **rest)

        def loss(*inputs: Any) -> Any:
            with torch.autocast("cpu", enabled=fast.BF16):
                return criterion(*inputs)

        # Gradients add up over the slices, so the update is that of the whole batch.
        tokens = sample["net_input"]["src_tokens"].numel() + sample["target"].numel()
        count = 1 + tokens * model.decoder.embed_tokens.embedding_dim // _SLICE
        logged: Counter[str] = Counter()
        for part in _slices(sample, count, self.tgt_dict.pad()):
            logged.update(step(part, model, loss, **rest)[2])
        return logged["loss"], logged["sample_size"], dict(logged)

    def valid_step(self, sample: Any, model: Any, criterion: Any) -> Any:
        outputs = []
        with model.register_forward_hook(lambda _, __, output: outputs.append(output[0])):
            loss, size, logged = super().valid_step(sample, model, criterion)
        logged["right"] = fast.lines_right(outputs[0], sample["target"], self.tgt_dict.pad())
        return loss, size, logged

    def reduce_metrics(self, logged: list[dict[str, Any]], criterion: Any) -> None:
        super().reduce_metrics(logged, criterion)
        for batch in logged:
            if "right" in batch:
                lines = batch["nsentences"]
                metrics.log_scalar("accuracy", 100 * batch["right"] / lines, lines, round=2)


PathManager.copy = _copy_whole
if fast.ON:
    adam.Adam = partial(torch.optim.AdamW, fused=True)
