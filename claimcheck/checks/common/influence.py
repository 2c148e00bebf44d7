"""How few of the most influential rows decide a result?"""

from bisect import bisect_left
from collections.abc import Callable, Sequence

import numpy as np

from claimcheck.stats.estimate import Codes, Mask, Tested

_MOST_REMOVED = 50


def decisive(
    test: Tested,
    alpha: float,
    without: Callable[[Mask], Tested | None],
    order: Codes,
    suspects: Sequence[int] = (),
) -> list[int]:
    """The fewest rows whose loss changes the outcome, if few do. `without` tests those kept.

    `order` starts with the rows that favour the result most. Its ends, and any `suspects`, are
    first tried alone. An unclear result is tried no further.
    """
    clear = test.p <= alpha

    def changes(lost: Sequence[int] | Codes) -> bool:
        kept = np.ones(len(order), bool)
        kept[lost] = False
        again = without(kept) or Tested(0, 1)
        return (again.p > alpha or again.value * test.value <= 0) if clear else again.p <= alpha

    for one in dict.fromkeys((order[0], order[-1], *suspects)):
        if changes([one]):
            return [int(one)]
    most = min(_MOST_REMOVED, len(order) // 3)
    if not clear or not changes(order[:most]):
        return []
    count = bisect_left(range(most), True, 2, key=lambda count: changes(order[:count]))
    return list(map(int, order[:count]))
