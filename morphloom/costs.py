"""What one model should cost in time, memory and disk. docs/clusters.md states the rates."""

from dataclasses import dataclass
from typing import Any

from models.engine import scaled
from morphloom.catalogue import TOOLKITS, Recipe
from morphloom.plan import Plan
from morphloom.runs import Run

_TOKENS_IN_A_LINE = {"segmentation": 25, "glossing": 18, "inflection": 30}
"""Source and target together."""
_TOKENS_IN_A_SENTENCE = 60
_WEIGHTS_OF_AN_UNKNOWN_MODEL = 45_000_000
"""The usual Transformer for sentences."""
_UPDATES_WITHOUT_A_BUDGET = 10_000

# Fitted to the toolkits' speeds on one core.
_SECONDS_FOR_AN_UPDATE = 0.015
_SECONDS_FOR_A_TOKEN = 12e-6
_SECONDS_FOR_A_TOKEN_AND_WEIGHT = {"cpu": 48e-12, "bf16": 14e-12, "cuda": 14e-12}
"""`bf16` is a CPU that is known to have those instructions."""
# Assumed, not measured: a GPU does a token's work this much faster, and an update's no faster.
_GPU_SPEED_UP = 40

_SECONDS_FOR_A_LINE = {"lookup": 0.0001, "rules": 0.001, "morfessor": 0.005, "best": 0.006}
_SECONDS_FOR_A_TOKEN_OF_OTHER_ENGINES = 0.0005
_NETWORKS_MULTIPLY_BY = 5
# `best` caps the words that its ranker and networks practise on.
_MOST_LINES = {"best": 20_000}

# Weights, their gradients and the optimiser's two moments take four bytes each.
_BYTES_FOR_A_WEIGHT = 16
_BYTES_FOR_A_SAVED_WEIGHT = 12


@dataclass(frozen=True)
class Cost:
    train_seconds: float
    decode_seconds: float
    """For one part, taken to be a quarter of the training lines."""
    memory_mb: float
    disk_mb: float


def _first(options: dict[str, Any], *names: str, default: float) -> float:
    numbers = (options[name] for name in names if isinstance(options.get(name), int | float))
    return float(next(numbers, default))


def weights(recipe: Recipe) -> float:
    """Of the layers. Embeddings are left out: they cost a token little, however many there are."""
    options = recipe.options
    if recipe.engine == "fairseq":
        width = _first(options, "encoder-embed-dim", default=512)
        inner = _first(options, "encoder-ffn-embed-dim", default=4 * width)
        encoder, decoder = (_first(options, f"{s}coder-layers", default=6) for s in ("en", "de"))
    elif recipe.engine == "opennmt":
        width = _first(options, "hidden_size", default=500)
        inner = _first(options, "transformer_ff", default=2048)
        encoder, decoder = (
            _first(options, "layers", f"{side}_layers", default=2) for side in ("enc", "dec")
        )
        if options.get("encoder_type") != "transformer":
            return (encoder + decoder + 1) * 8 * width**2
    elif recipe.engine == "opennmt-tf":
        width = _first(options, "model.num_units", default=512)
        inner = _first(options, "model.ffn_inner_dim", default=2048)
        encoder = decoder = _first(options, "model.num_layers", default=6)
    else:
        return _WEIGHTS_OF_AN_UNKNOWN_MODEL
    return (4 * encoder + 8 * decoder) * width**2 + (encoder + decoder) * 2 * width * inner


def _toolkit(recipe: Recipe, lines: int, tokens: float, device: str) -> Cost:
    budget = recipe.updates.model_dump() if recipe.updates else None
    options = scaled(recipe.options | {"budget": "100%"}, budget, lines)
    updates = _first(
        options, "max-update", "train_steps", "budget", default=_UPDATES_WITHOUT_A_BUDGET
    )
    batch = _first(options, "batch-size", "batch_size", default=64)
    # A batch that is counted in tokens has that many on each side.
    in_tokens = batch if options.get("batch_type") == "tokens" else 0
    if recipe.engine == "opennmt-tf":
        # Unless told otherwise, it adds up the gradients of 25,000 tokens for each update.
        in_tokens = _first(options, "train.batch_size", default=3072)
        effective = options.get("train.effective_batch_size", 25_000) or in_tokens
        updates *= effective / in_tokens
    batch = 2 * _first(options, "max-tokens", default=in_tokens) or min(batch, lines) * tokens
    size = weights(recipe)
    token = _SECONDS_FOR_A_TOKEN + size * _SECONDS_FOR_A_TOKEN_AND_WEIGHT[device]
    token /= _GPU_SPEED_UP if device == "cuda" else 1
    beam = _first(recipe.decode, "beam", "beam_size", default=5)
    return Cost(
        train_seconds=10 + updates * (_SECONDS_FOR_AN_UPDATE + batch * token),
        decode_seconds=5 + lines / 4 * tokens * beam * token,
        memory_mb=1000 + (size * _BYTES_FOR_A_WEIGHT + batch * size / 50) / 1e6 + lines / 200,
        disk_mb=1 + size * _BYTES_FOR_A_SAVED_WEIGHT / 1e6,
    )


def of(recipe: Recipe, task: str, lines: int, device: str, tokens: float = 0) -> Cost:
    """For `lines` training lines, of `tokens` each if they have been counted."""
    tokens = tokens or _TOKENS_IN_A_LINE.get(task, _TOKENS_IN_A_SENTENCE)
    if recipe.updates or recipe.engine in TOOLKITS:
        return _toolkit(recipe, lines, tokens, device)
    line = _SECONDS_FOR_A_LINE.get(recipe.engine, tokens * _SECONDS_FOR_A_TOKEN_OF_OTHER_ENGINES)
    seconds = min(lines, _MOST_LINES.get(recipe.engine, lines)) * line
    return Cost(
        train_seconds=seconds * (_NETWORKS_MULTIPLY_BY if recipe.neural else 1),
        decode_seconds=lines / 4 * line / 2,
        memory_mb=1000 + lines * tokens / 1000,
        disk_mb=0.1 + lines * tokens / 50_000,
    )


def of_run(plan: Plan, run: Run, lines: int, device: str) -> Cost:
    """On a split of `lines` training lines. One that is chosen on dev is its dearest candidate."""
    each = (
        of(plan.catalogue.recipe(design), run.cut.task, round(lines * design.share / 100), device)
        for design in run.candidates.values()
        if design
    )
    return max(each, key=lambda cost: cost.train_seconds, default=Cost(0, 0, 0, 0))
