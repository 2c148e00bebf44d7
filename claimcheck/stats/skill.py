"""Is one set of forecasts better than another? Skill scores, and the simple rules to beat."""

import math

import numpy as np

from claimcheck.stats.estimate import TIE, Floats, Tested, t_tested

_MOST_PERSISTENT = 0.9


def skill(
    losses: Floats, naive: Floats, *, in_order: bool, freedom: float = 0, nested: bool = False
) -> Tested:
    """1 − the ratio of total losses: Diebold and Mariano's (1995) test, on the log of that ratio.

    The error is the jackknife's, widened if the rows are `in_order` and errors come in runs. A
    model fitted to these same rows would itself differ in another sample, which adds four times
    its `freedom`, tr(H²), to the variance of the total.

    A `nested` model would be the rule itself if there were nothing to learn, so its error shrinks
    with its gain. Testing the gain's root allows for that, much as Clark and West (2007) do.
    """
    n, dust = len(losses), TIE**2 * (float(naive.sum() + losses.sum()) or 1.0)
    ours, theirs = losses.sum() + dust, naive.sum() + dust
    gain = math.log(theirs / ours)
    if abs(gain) < 1e-6:
        return Tested(0.0, 1.0)
    each = np.log(np.maximum(theirs - naive, dust) / np.maximum(ours - losses, dust))
    each -= each.mean()
    runs = _lengthening(each) if in_order else 1.0
    variance = runs * (each @ each) * (n - 1) / n + 4 * freedom / n**2
    power = 2 if nested and gain > 0 else 1
    root = math.copysign(abs(gain) ** (1 / power), gain)
    error = max(math.sqrt(variance), TIE) * root / gain / power
    found = t_tested(root, error, max(1, (n - 1) / runs))
    ends = (end * abs(end) ** (power - 1) for end in (found.low or 0, found.high or 0))
    low, high = (-math.expm1(min(-end, 700)) for end in ends)
    return Tested(-math.expm1(-gain), found.p, low, high)


def _lengthening(values: Floats) -> float:
    """How many periods are worth one separate one, with Kendall's (1954) bias correction."""
    phi = float(values[1:] @ values[:-1] / (values @ values or 1))
    phi = min(max(phi + (1 + 3 * phi) / len(values), 0), _MOST_PERSISTENT)
    return (1 + phi) / (1 - phi)


def naive_forecasts(actual: Floats, steps: Floats, year: float | None) -> dict[str, Floats]:
    """What simple rules would have said of each period from those before it, or NaN.

    `year` is the number of steps in a year, if the series has seasons.
    """
    t, y = steps - steps[0], actual - actual[0]
    count = np.arange(1, len(y))
    mean_t, mean_y, mean_tt, mean_ty = (np.cumsum(v)[:-1] / count for v in (t, y, t * t, t * y))
    slope = (mean_ty - mean_t * mean_y) / np.maximum(mean_tt - mean_t**2, TIE)
    rules = {"average": mean_y, "last": y[:-1], "trend": mean_y + slope * (t[1:] - mean_t)}
    found = {name: np.r_[np.nan, values + actual[0]] for name, values in rules.items()}
    if year:
        before = np.searchsorted(steps, steps - year - 0.5)
        # Until there is a year to look back on, it is the rule of the last value.
        found["season"] = np.where(
            steps[before] < steps - year + 0.5, actual[before], found["last"]
        )
    return found
