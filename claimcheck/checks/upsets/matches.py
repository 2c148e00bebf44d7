"""Each match's result, and the chance of winning it that each bookmaker gave."""

from dataclasses import dataclass

import numpy as np

from claimcheck.checks.common.columns import meanings, refuse_rows
from claimcheck.checks.common.screen import Members, Screenable
from claimcheck.checks.upsets.keys import UpsetsKeys
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats.estimate import TIE, Codes, Floats, Mask

_RESULTS = {
    **dict.fromkeys(("yes", "y", "true", "t", "1", "won", "win", "winner", "w"), 1),
    **dict.fromkeys(("no", "n", "false", "f", "0", "lost", "loss", "lose", "loser", "l"), -1),
}
_SUREST = 0.999
"""No result is certain: one loss at a rounded 100% must not be beyond all chance."""
_USUAL_MOVE = 0.1


@dataclass(frozen=True)
class Selection:
    """The matches that count under one method, each with its player and its chance of a loss."""

    members: Members
    kept: Mask
    who: Codes
    lost: Mask
    chances: Floats

    def total(self, values: Floats | Mask | None = None) -> Floats:
        """For each player."""
        return np.bincount(self.who, values, len(self.members.names)).astype(float)


@dataclass(frozen=True)
class Matches(Screenable):
    """The chances of winning have a column for each bookmaker, with NaN where one gave no odds.

    `marked` is for the matches that a `moved` column picks.
    """

    members: Members
    who: Codes
    lost: Mask
    opening: Floats
    closing: Floats | None
    face_value: Floats | None
    marked: Mask

    @property
    def priced(self) -> Mask:
        both = self.opening if self.closing is None else self.opening + self.closing
        return np.asarray(np.isfinite(both).any(1))


def _implied(rows: Rows, key: str, columns: tuple[str, ...]) -> Floats:
    """One over the decimal odds. American odds are known by their negative ones."""
    table = np.column_stack([rows.numbers[column] for column in columns])
    if (table <= -100).any() and not (np.abs(table) < 100).any():
        return np.asarray(np.where(table > 0, 100, -table) / (np.abs(table) + 100))
    for column in columns:
        remedy = 'Decimal odds are 1 or more. For a chance of winning, use "probability".'
        refuse_rows(rows, rows.numbers[column] < 1, key, column, "which is not odds", remedy)
    return np.asarray(1 / table)


def _probabilities(check: UpsetsKeys, rows: Rows, column: str) -> Floats:
    chances = rows.numbers[column] * (0.01 if rows.units.get(column) == "%" else check.scale)
    remedy = 'Correct the cell or, if the column is in percent, add "scale: 0.01".'
    outside = (chances < 0) | (chances > 1)
    refuse_rows(rows, outside, "probability", column, "not a probability from 0 to 1", remedy)
    return chances[:, None]


def read(check: UpsetsKeys, rows: Rows) -> Matches:
    book: Floats = np.full((1, 1), 1 + check.margin)
    face_value = None
    if check.probability:
        opening = _probabilities(check, rows, check.probability)
    else:
        face_value = _implied(rows, "odds", check.odds)
        if check.opponent_odds:
            both = face_value + _implied(rows, "opponent_odds", check.opponent_odds)
            book = np.where(np.isnan(both), book, both)
        # The chances that a bookmaker's odds imply add up to more than 1, by the margin.
        opening = face_value / book
    closing = (
        _implied(rows, "closing_odds", check.closing_odds) / book if check.closing_odds else None
    )
    marked = np.ones(len(opening), bool)
    if check.moved and check.least_move is None:
        moves = rows.numbers[check.moved]
        marked = moves >= _USUAL_MOVE * (100 if np.abs(moves).max() > 1 else 1)
    lost = meanings(rows, "won", check.won, _RESULTS, "yes or no") < 0
    who = rows.labels[check.who].codes
    return Matches(check.members(rows), who, lost, opening, closing, face_value, marked)


def _median(table: Floats) -> Floats:
    ordered, count = np.sort(table, axis=1), np.isfinite(table).sum(1, keepdims=True)
    middle = np.take_along_axis(ordered, np.hstack([(count - 1) // 2, count // 2]), 1)
    return np.asarray(middle.mean(1))


def _by_method(data: Matches, method: str | None) -> tuple[Floats, Floats]:
    """Each match's chance of being won, and how far that fell before it began."""
    opening, closing = data.opening, data.opening if data.closing is None else data.closing
    moves = opening - closing
    if method == "largest":
        telling = opening if data.closing is None else moves
        most = np.nan_to_num(telling, nan=-np.inf).argmax(1)[:, None]
        chances = np.take_along_axis(np.broadcast_to(opening, moves.shape), most, 1)
        return chances[:, 0], np.take_along_axis(moves, most, 1)[:, 0]
    other = {"closing": data.closing, "face_value": data.face_value}.get(method or "")
    return _median(opening if other is None else other), _median(moves)


def select(check: UpsetsKeys, data: Matches, method: str | None) -> Selection:
    winning, moves = _by_method(data, method)
    kept = data.priced & data.marked
    if check.least_move is not None:
        kept &= moves >= check.least_move - TIE
    enough = np.bincount(data.who[kept], minlength=len(data.members.names)) >= check.at_least
    if data.members.subject is not None:
        enough[data.members.subject] = True
    kept &= enough[data.who]
    if not kept.any():
        cause = f"no {check.noun} has {check.at_least:,} or more matches that count."
        remedy = 'Check the odds, or lower "at_least" or "moved".'
        raise InputError(Problem(cause, remedy, ("at_least",)))
    who = (np.cumsum(enough) - 1)[data.who[kept]]
    chances = 1 - np.clip(winning[kept], 1 - _SUREST, _SUREST)
    return Selection(data.members.only(enough), kept, who, data.lost[kept], chances)
