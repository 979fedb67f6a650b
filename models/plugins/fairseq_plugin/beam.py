"""A beam search that does not stop while its likeliest hypothesis is unfinished.

fairseq stops once any `beam` hypotheses have ended, however unlikely. For a confident model those
can all be cut-off words, and the right, longer answer is then missing from the list.
"""

from typing import Any

from fairseq.sequence_generator import SequenceGenerator
from torch import Tensor


def _cost(hypothesis: dict[str, Tensor]) -> float:
    return -float(hypothesis["score"])


def _so_far(blocker: Any, given: tuple[Any, ...]) -> tuple[Any, ...]:
    """fairseq looks for a repeated n-gram at the end of the padding, and so never finds one."""
    tokens, *rest, step = given
    return (tokens[:, : step + 1].contiguous(), *rest, step)


class Generator(SequenceGenerator):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.repeat_ngram_blocker:
            self.repeat_ngram_blocker.register_forward_pre_hook(_so_far)
        search = self.search.step

        def step(*given: Any) -> Any:
            candidates = search(*given)
            self.likeliest = candidates[0][:, 0].tolist()
            return candidates

        self.search.step = step

    def finalize_hypos(
        self,
        step: int,
        rows: Tensor,
        ends: Tensor,
        tokens: Tensor,
        scores: Tensor,
        kept: list[list[dict[str, Tensor]]],
        finished: list[bool],
        beam: int,
        attention: Tensor | None,
        lengths: Tensor,
        last_step: int,
    ) -> list[int]:
        """Keeps each line's best endings so far, and says which of the open lines are done."""
        new: list[list[dict[str, Tensor]]] = [[] for _ in kept]
        rest = (attention, lengths, last_step)
        super().finalize_hypos(step, rows, ends, tokens, scores, new, finished[:], beam, *rest)
        open_lines = [line for line, done in enumerate(finished) if not done]
        for line, likeliest in zip(open_lines, self.likeliest, strict=True):
            best = kept[line] = sorted(kept[line] + new[line], key=_cost)[:beam]
            # Scores only fall as a hypothesis grows, so none to come can beat the likeliest now.
            full = len(best) == beam and -_cost(best[0]) >= likeliest
            finished[line] = full or step == last_step
        return [row for row, line in enumerate(open_lines) if finished[line]]
