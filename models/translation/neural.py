"""A CTranslate2 model as one more proposer. Its folder holds `spm.model`, for both languages."""

import math
from collections import Counter
from pathlib import Path

import sentencepiece

from models.translation.pool import Proposals
from models.translation.text import Framed, framed, joined, spaced

_BEAM = 4
_MOST_PIECES = 250


class Neural:
    def __init__(self, folder: Path) -> None:
        # Imported here, so that a model without a neural member starts sooner.
        import ctranslate2

        self._translator = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1)
        pieces = (folder / "spm.model").read_bytes()
        self._pieces = sentencepiece.SentencePieceProcessor(model_proto=pieces)

    def proposals(self, source: Framed) -> Proposals:
        """Each is one chunk, since nothing says which source words its parts translate."""
        pieces = self._pieces.encode(joined(source.tokens), out_type=str)
        found: Proposals = Counter()
        if not 0 < len(pieces) <= _MOST_PIECES:
            return found
        (result,) = self._translator.translate_batch(
            [pieces],
            beam_size=_BEAM,
            num_hypotheses=_BEAM,
            return_scores=True,
            max_decoding_length=min(2 * len(pieces) + 10, _MOST_PIECES),
            no_repeat_ngram_size=3,
            disable_unk=True,
        )
        for output, score in zip(result.hypotheses, result.scores, strict=True):
            if words := framed(self._pieces.decode_pieces(output)).words:
                chunk = (0, len(source.words), spaced(words).lower())
                found[chunk,] += math.ceil(100 * math.exp(score - result.scores[0]))
        return found
