"""Decodes a Transformer that a toolkit trained, once converted, with CTranslate2."""

from collections.abc import Sequence

import ctranslate2

from models.engine import Decoding
from models.nbest import Hypothesis

_BATCH = 48


def decode(job: Decoding, sources: Sequence[str]) -> list[list[Hypothesis]]:
    """Always on the CPU, where 8-bit weights make it quick without CUDA's libraries."""
    model = ctranslate2.Translator(str(job.model / "ctranslate2"), intra_threads=1)
    beam = job.options.get("beam") or job.options.get("beam_size", 1)
    unrepeated = job.options.get("no-repeat-ngram-size") or job.options.get("block_ngram_repeat", 0)
    ordered = sorted(map(str.split, sources), key=len)
    found = {}
    for start in range(0, len(ordered), _BATCH):
        batch = ordered[start : start + _BATCH]
        results = model.translate_batch(
            batch,
            beam_size=beam,
            max_decoding_length=2 * len(batch[-1]) + 10,
            no_repeat_ngram_size=unrepeated,
            disable_unk=True,
            return_scores=True,
        )
        for tokens, result in zip(batch, results, strict=True):
            # Its scores are averaged over the length.
            score, output = result.scores[0], result.hypotheses[0]
            found[" ".join(tokens)] = [Hypothesis(score * len(output), " ".join(output))]
    return [found[" ".join(source.split())] for source in sources]
