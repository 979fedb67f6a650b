"""OpenNMT-tf's `--model`: its Transformer, with the arguments that `shape.json` holds."""

import json
from pathlib import Path
from typing import Any

import opennmt


def model() -> Any:
    shape = json.loads(Path("shape.json").read_text(encoding="utf-8"))
    sides = (opennmt.inputters.WordEmbedder(shape.get("num_units", 512)) for _ in range(2))
    shared = opennmt.models.EmbeddingsSharingLevel.ALL
    return opennmt.models.Transformer(*sides, share_embeddings=shared, **shape)
