"""How often would a player lose this many, if each match went by its own odds?

The number of losses is Poisson-binomial, and its distribution is built up a match at a time.
"""

import numpy as np
from scipy import special

from claimcheck.stats.estimate import LEVEL, SMALLEST_P, Codes, Floats

_MOST_EXACT = 2048
"""Beyond this many matches a binomial tail stands in. It is never smaller (Hoeffding 1956)."""


def tails(chances: Floats) -> Floats:
    """For each row of chances, the probability of at least 0, 1, 2... of them coming up."""
    rows, width = chances.shape
    exactly = np.zeros((width + 2, rows))
    exactly[0] = 1
    for done, chance in enumerate(chances.T, 1):
        moved = exactly[:done] * chance
        exactly[:done] *= 1 - chance
        exactly[1 : done + 1] += moved
    # Summed from the far end: subtracting from 1 would lose a small tail.
    return np.asarray(np.minimum(np.cumsum(exactly[::-1], 0)[::-1].T, 1))


def at_least(chances: Floats) -> Floats:
    """The same for one run of chances, of any length."""
    if len(chances) <= _MOST_EXACT:
        return np.asarray(tails(chances[None])[0])
    counts = np.arange(len(chances) + 2)
    return np.asarray(special.bdtrc(counts - 1, len(chances), chances.mean()))


def losing_runs(who: Codes, chances: Floats, losses: Codes) -> tuple[Floats, Floats]:
    """Each player's one-sided p-value, and the true chance of its being 0.05 or less.

    `who` and `chances` (of losing) have an entry for each match, and `losses` for each player.
    """
    matches = np.bincount(who, minlength=len(losses))
    ordered = np.append(chances[np.lexsort((chances, who))], 0)
    starts = np.cumsum(matches) - matches
    p, lucky = np.ones(len(losses)), np.zeros(len(losses))
    # Players with about as many matches are done together, padded with matches they cannot lose.
    widths = 2 ** np.ceil(np.log2(np.maximum(matches, 1))).astype(int)
    batches = np.where(widths > _MOST_EXACT, -1 - np.arange(len(losses)), widths)
    for batch in np.unique(batches):
        players = np.flatnonzero(batches == batch)
        steps = np.arange(matches[players].max())
        padded = ordered[
            np.where(steps < matches[players, None], starts[players, None] + steps, -1)
        ]
        tail = tails(padded) if batch > 0 else at_least(padded[0])[None]
        p[players] = tail[np.arange(len(players)), losses[players]]
        lucky[players] = np.where(tail <= LEVEL, tail, 0).max(1)
    return np.maximum(p, SMALLEST_P), lucky
