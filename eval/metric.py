"""What a metric is: numbers for each sentence, and a formula over their sums."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from corpus.model import Sentence, Word

type Counts = Sequence[float]


@dataclass(frozen=True)
class Metric:
    label: str
    of_word: Callable[[Word, Word], Counts] | None = None
    of_sentence: Callable[[Sentence, Sentence], Counts] | None = None
    percentage: bool = True
    """Percentages are better when higher, and distances when lower."""
    main: bool = True
    """Whether a table shows it without being asked."""
    formula: Callable[[Counts], float] | None = None
    """Without one, there are two counts, and the score is their ratio."""
    controls: str = ""
    """The metric that it repeats on an output which cannot be a translation."""
