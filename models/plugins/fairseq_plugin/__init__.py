"""fairseq's `--user-dir`: the translation task, with dev accuracy, new tokens and the fast path."""

import shutil
from functools import partial
from pathlib import Path
from typing import Any

import torch
from fairseq.file_io import PathManager
from fairseq.logging import metrics
from fairseq.optim import adam
from fairseq.tasks import register_task
from fairseq.tasks.translation import TranslationConfig, TranslationTask
from torch import Tensor

from models.plugins import fast

from . import cpu, languages
from .beam import Generator

fast.prepare()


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
            cpu.speed_up(model)
        return model

    def build_generator(self, models: Any, options: Any, **rest: Any) -> Any:
        return super().build_generator(models, options, seq_gen_cls=Generator, **rest)

    def train_step(self, sample: Any, model: Any, criterion: Any, **rest: Any) -> Any:
        step = partial(super().train_step, **rest)
        if fast.ON:
            return cpu.train_step(step, sample, model, criterion)
        return step(sample, model, criterion)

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
