"""Sets up a fair trial: predictions for rows that the model had not seen, and rules to beat."""

from dataclasses import dataclass

import numpy as np

from claimcheck.checks.common import periods
from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.clock import Clock
from claimcheck.checks.common.columns import combined, indicators
from claimcheck.checks.prediction.keys import MOST_PREDICTORS, PredictionKeys
from claimcheck.model.audit import Flag
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats import learning, skill
from claimcheck.stats.estimate import Codes, Floats
from claimcheck.stats.learning import Learnt, Lessons, Split

_BLOCKS = 10
_BLOCKS_BEFORE_SCORING = 3
_LEAST_SCORED = 3
_LEAST_TO_LEARN = 8
_MOST_CELLS = 50_000_000


@dataclass(frozen=True)
class Trial:
    """Every array has a value for each row or period. Those from `start` on are scored.

    `inputs` has a column for each predictor, or just the given predictions. `fitted` is the fit to
    the rows that the model was built on, which are the first, if there is one.
    """

    actual: Floats
    inputs: Floats
    lessons: Lessons
    fitted: Floats | None
    naive: dict[str, Floats]
    start: int
    clock: Clock | None
    unit: str
    flags: tuple[Flag, ...]

    @property
    def ours(self) -> Learnt:
        return self.lessons.by_family["best"]

    def misses(self, predicted: Floats) -> Floats:
        return (predicted - self.actual)[self.start :]

    @property
    def rule(self) -> str:
        """The simple rule that did best, which is the one to beat."""
        return min(self.naive, key=lambda name: np.linalg.norm(self.misses(self.naive[name])))


def trial(check: PredictionKeys, rows: Rows, setting: Setting) -> Trial:
    table, clock, flags = _table(check, rows, setting)
    actual, inputs = table[0], table[1:].T
    start = _start(check, clock, len(actual))
    if not np.ptp(actual[start:]):
        cause = f'"{check.actual}" never varies in the rows scored, so there is nothing to predict.'
        raise InputError(Problem(cause, 'Choose another column, or check "where".', ("actual",)))
    built_on = start if check.launched else len(actual)
    if check.predicted:
        lessons = Lessons({"best": Learnt(inputs[:, 0], 0)}, "given")
        fitted = inputs[:start, 0] if check.launched and start >= _LEAST_SCORED else None
    else:
        lessons = learning.learn(inputs, actual, *splits(check, len(actual), start))
        fitted = learning.least_squares(inputs[:built_on], actual[:built_on])
    unit = setting.say(
        "check.unit", unit=check.unit or rows.units.get(check.actual, ""), column=check.actual
    )
    naive = _naive(check, actual, clock)
    return Trial(actual, inputs, lessons, fitted, naive, start, clock, unit, flags)


def _table(
    check: PredictionKeys, rows: Rows, setting: Setting
) -> tuple[Floats, Clock | None, tuple[Flag, ...]]:
    """The actual values and then the inputs, in order of time or else dealt at random."""
    labels = [rows.labels[column] for column in check.predictors if column in rows.labels]
    count = len(check.predictors) + sum(len(column.names) - 2 for column in labels)
    if count > (most := min(MOST_PREDICTORS, _MOST_CELLS // len(rows.row_numbers))):
        cause = f"there are {count:,} predictors, counting each label, and the most is {most}."
        raise InputError(Problem(cause, "Use fewer columns, or merge labels.", ("predictors",)))
    columns = [rows.numbers[c] * check.scale for c in (check.actual, check.predicted) if c]
    columns += [rows.numbers[column] for column in check.predictors if column in rows.numbers]
    columns += [mark for column in labels for mark in indicators(column)]
    if check.predictors and not any(map(np.ptp, columns[1:])):
        cause = "every predictor is the same in every row used."
        raise InputError(Problem(cause, 'Choose other columns, or check "where".', ("predictors",)))
    if not check.time:
        order = np.lexsort(columns[::-1])  # so that the deal does not depend on the rows' order
        return np.array(columns)[:, setting.rng().permutation(order)], None, ()
    clock, codes = Clock.of(rows, check.time)
    periods.require_one_row_each(rows, clock, codes, check.combine, setting.say)
    periods.require(clock, 1, "time")
    table = np.array([combined(column, codes, check.combine) for column in columns])
    return table, clock, periods.flags(clock, codes, check.combine, setting.say)


def _start(check: PredictionKeys, clock: Clock | None, n: int) -> int:
    """The first row to be scored. A simple rule needs one period before it, and a model more."""
    start, to_learn = 0, _LEAST_TO_LEARN if check.predictors else 0
    if clock and check.launched:
        start = max(clock.within(check.launched, "launched").start, not check.predictors)
        if start < to_learn:
            cause = f'a model needs {to_learn} periods before "{check.launched}", and has {start}.'
            raise InputError(Problem(cause, "Add earlier figures.", ("launched",)))
    elif clock:
        start = max(to_learn, n * _BLOCKS_BEFORE_SCORING // _BLOCKS) if check.predictors else 1
    if n < (least := max(start + _LEAST_SCORED, to_learn)):
        what = "periods" if clock else "rows"
        if check.launched:
            least, n, what = _LEAST_SCORED, n - start, f'periods from "{check.launched}" on'
        cause = f"the check needs at least {least} {what}, and has {n}."
        raise InputError(Problem(cause, "Add more.", ("launched" if check.launched else "actual",)))
    return start


def splits(check: PredictionKeys, n: int, start: int) -> tuple[Codes, list[Split]]:
    """Each row's block, and which blocks predict which. Over time, only the past is learnt from."""
    if not check.time:
        every = frozenset(range(min(n, _BLOCKS)))
        return np.arange(n) % _BLOCKS, [(every - {block}, block) for block in sorted(every)]
    early = min(start, _BLOCKS // 2)
    late = 1 if check.launched else min(n - start, _BLOCKS - _BLOCKS_BEFORE_SCORING)
    before, after = np.arange(start) * early // start, np.arange(n - start) * late // (n - start)
    return np.r_[before, early + after], [
        (frozenset(range(b)), b) for b in range(early, early + late)
    ]


def _naive(check: PredictionKeys, actual: Floats, clock: Clock | None) -> dict[str, Floats]:
    if clock:
        year = None if clock.seasons is None else 1 / clock.step
        return skill.naive_forecasts(actual, clock.steps, year)
    if check.predicted:
        return {"mean": np.full(len(actual), actual.mean())}
    # The average is learnt from the same rows as the model is.
    blocks = splits(check, len(actual), 0)[0]
    others = (actual.sum() - np.bincount(blocks, actual)) / (len(actual) - np.bincount(blocks))
    return {"mean": others[blocks]}
