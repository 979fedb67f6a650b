"""`--arch transformer_languages`: the target language's embedding is added to each decoder input.

The language is the tag that ends the source line. Sources are padded on the left, so the tag is
always the last token before the end of the line.
"""

from typing import Any

from fairseq.models import register_model_architecture
from fairseq.models.transformer import base_architecture

ARCHITECTURE = "transformer_languages"

register_model_architecture("transformer", ARCHITECTURE)(base_architecture)


def add_embedding(decoder: Any) -> None:
    extract = decoder.extract_features

    def extract_features(tokens: Any, encoder_out: Any, **rest: Any) -> Any:
        language = encoder_out["encoder_embedding"][0][:, -2, None] / decoder.embed_scale
        with decoder.embed_tokens.register_forward_hook(lambda _, __, own: own + language):
            return extract(tokens, encoder_out=encoder_out, **rest)

    decoder.extract_features = extract_features
