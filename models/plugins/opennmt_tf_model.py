"""OpenNMT-tf's `--model`: its Transformer, with the arguments that `shape.json` holds."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import opennmt
import tensorflow as tf


def model() -> Any:
    # TensorFlow would carry on with the CPU, for days.
    if os.environ["MORPHLOOM_TOOLKIT_DEVICE"] == "cuda" and not tf.config.get_visible_devices(
        "GPU"
    ):
        sys.exit(
            "The device is cuda, but TensorFlow finds no working GPU. "
            'Check `nvidia-smi`, or set "device: cpu" in config.yaml.'
        )
    shape = json.loads(Path("shape.json").read_text(encoding="utf-8"))
    sides = (opennmt.inputters.WordEmbedder(shape.get("num_units", 512)) for _ in range(2))
    shared = opennmt.models.EmbeddingsSharingLevel.ALL
    return opennmt.models.Transformer(*sides, share_embeddings=shared, **shape)
