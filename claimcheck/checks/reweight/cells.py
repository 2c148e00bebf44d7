"""Matches the sample with the population, kind of person by kind of person."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from claimcheck.checks.common.columns import combinations
from claimcheck.checks.reweight.keys import ReweightKeys
from claimcheck.model.audit import LeftOut
from claimcheck.model.base import fold
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.model.rows import Labels, Rows
from claimcheck.stats.estimate import Floats, Mask

MOST_AREAS = 4_000
MOST_LABELS = 500
_YES = ("1", "yes", "y", "true", "agree", "support", "approve")
_NO = ("0", "no", "n", "false", "disagree", "oppose", "disapprove")


@dataclass(frozen=True)
class Cells:
    """A cell is one combination of traits, found in the sample, the population or both.

    `predictors` has a value or a label for each cell. `answers` are those that count as yes, and
    `others` those that are neither yes nor no.
    """

    traits: dict[str, Labels]
    predictors: dict[str, Labels | Floats]
    people: Floats
    asked: Floats
    yes: Floats
    answers: tuple[str, ...]
    others: tuple[str, ...]
    left_out: tuple[LeftOut, ...]

    def totals(self, labels: Labels, about: Mask | bool = True) -> list[Floats]:
        """For each label: how many said yes, how many were asked, and how many there are."""
        counts = self.yes, self.asked, self.people
        return [np.bincount(labels.codes, each * about).astype(float) for each in counts]


def key(label: str) -> str:
    """The form in which two tables' labels are matched: `0.50` is `.5`, and `01` is `1`."""
    with suppress(ValueError):
        return f"{float(label):.15g}"
    return fold(label).replace("–", "-").replace(" - ", "-").removesuffix(".")


def _labels(rows: Rows, column: str) -> Labels:
    if column in rows.labels:
        return rows.labels[column]
    values, codes = np.unique(rows.numbers[column], return_inverse=True)
    return Labels(codes, tuple(f"{value:.15g}" for value in values))


def _as_in(labels: Labels, names: tuple[str, ...]) -> Labels:
    """The same rows coded by other names, with -1 for a label that is not among them."""
    places = {key(name): at for at, name in enumerate(names)}
    recode = np.array([*(places.get(key(name), -1) for name in labels.names), -1])
    return Labels(recode[labels.codes], names)


def cells(check: ReweightKeys, sample: Rows) -> Cells:
    population = sample.others["population"]
    sizes = _sizes(check, population)
    described, further = _predictors(check, sample)
    theirs = {column: _labels(population, column) for column in (*further, *check.traits)}
    ours = {c: _as_in(_labels(sample, c), labels.names) for c, labels in theirs.items()}
    kept, left_out = _in_the_population(check, sample, ours)
    both = {c: Labels(np.r_[theirs[c].codes, ours[c].codes[kept]], ours[c].names) for c in ours}
    crossed = combinations(list(both.values()), len(sizes) + int(kept.sum()))
    first, count = np.unique(crossed.codes, return_index=True)[1], len(crossed.names)
    traits = {column: Labels(each.codes[first], each.names) for column, each in both.items()}
    of_people, of_sample = np.split(crossed.codes, [len(sizes)])
    answers, others = _answers(check, sample.labels[check.outcome].names)
    outcomes = sample.labels[check.outcome]
    said_yes = np.isin(outcomes.names, answers)[outcomes.codes[kept]]
    return Cells(
        traits,
        {name: _spread(name, by, found, traits[by]) for name, (by, found) in described.items()},
        people=np.bincount(of_people, sizes, count).astype(float),
        asked=np.bincount(of_sample, minlength=count).astype(float),
        yes=np.bincount(of_sample, said_yes, count).astype(float),
        answers=answers,
        others=others,
        left_out=left_out,
    )


def _sizes(check: ReweightKeys, population: Rows) -> Floats:
    sizes = population.numbers[check.size]
    if sizes.min() < 0 or not sizes.any():
        cause = f'"{check.size}" must count people: none below zero, and not all zero.'
        place = f"{population.origin}, row {population.row_numbers[sizes.argmin()]}"
        raise InputError(Problem(cause, "Correct it.", ("size",), place))
    for column in check.traits:
        most = MOST_AREAS if column == check.traits[-1] else MOST_LABELS
        if (count := len(population.labels[column].names)) > most:
            cause = f'"{column}" has {count:,} labels, and the most is {most:,}.'
            raise InputError(Problem(cause, "Group them into broader bands.", ("by",)))
    return sizes


def _answers(check: ReweightKeys, names: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """The labels that count as yes, and those that are neither plainly yes nor plainly no."""
    wanted = tuple(map(key, check.event)) or _YES
    answers = tuple(name for name in names if key(name) in wanted)
    others = tuple(name for name in names if key(name) not in (*wanted, *_NO))
    if others and not check.event:
        cause = f'it is not clear which answers in "{check.outcome}" count as yes.'
        remedy = f'Name them, as "event: [{(*answers, *others)[0]}]". {suggest("", names)}'
        raise InputError(Problem(cause, remedy, ("outcome",)))
    return answers or ("yes",), others


def _in_the_population(
    check: ReweightKeys, sample: Rows, ours: dict[str, Labels]
) -> tuple[Mask, tuple[LeftOut, ...]]:
    """Sets aside people of a kind that the population lacks, unless that looks like a spelling."""
    kept, left_out = np.ones(len(sample.row_numbers), bool), []
    for column, labels in ours.items():
        if not (lost := kept & (labels.codes < 0)).any():
            continue
        own = _labels(sample, column)
        stray = own.names[own.codes[lost].min()]
        unseen = [labels.names[at] for at in np.setdiff1d(range(len(labels.names)), labels.codes)]
        if unseen or column != check.area:
            cause = f'the sample has "{stray}" in "{column}", and "{check.population}" does not.'
            remedy = 'Match the spellings with "merge", or leave those rows out with "exclude".'
            remedy += f" {suggest(stray, unseen or labels.names)}"
            raise InputError(Problem(cause, remedy, ("area" if column == check.area else "by",)))
        why = f'in a "{column}" that "{check.population}" does not have, such as "{stray}"'
        first = tuple(sample.row_numbers[lost][:5].tolist())
        left_out.append(
            LeftOut(code="not_in_population", why=why, count=int(lost.sum()), first_rows=first)
        )
        kept &= ~lost
    return kept, tuple(left_out)


Described = tuple[str, dict[str, str | float]]
"""The trait that a predictor describes, and its value for each of that trait's labels."""


def _predictors(check: ReweightKeys, sample: Rows) -> tuple[dict[str, Described], list[str]]:
    """The predictors that describe a trait, and those that are further traits of each person."""
    tables, described, further = [*sample.others.values(), sample], {}, []
    columns = {column: None for rows in tables for column in (*rows.numbers, *rows.labels)}
    for column in (c for c in columns if c not in (*check.traits, check.size, check.outcome)):
        holders = [rows for rows in tables if column in rows.numbers or column in rows.labels]
        if found := next(_described(check, holders[0], column), None):
            described[column] = found
        elif len(holders) > 1:
            further.append(column)
        else:
            cause = f'"{column}" does not have one value for each {check.area or "group"}.'
            remedy = 'A predictor describes the "area". A trait of each person goes under "by".'
            raise InputError(Problem(cause, remedy, ("predictors",)))
    return described, further


def _described(check: ReweightKeys, rows: Rows, column: str) -> Iterator[Described]:
    own = _labels(rows, column)
    for trait in (trait for trait in reversed(check.traits) if trait in rows.labels):
        labels, width = rows.labels[trait], len(own.names) + 1
        pairs = np.unique(labels.codes.astype(np.int64) * width + own.codes + 1)
        if len(pairs) == len(labels.names):
            texts = (("nan", *own.names)[code] for code in pairs % width)
            found = {
                key(name): t for name, t in zip(labels.names, texts, strict=True) if t != "nan"
            }
            yield (
                trait,
                {name: float(t) if column in rows.numbers else t for name, t in found.items()},
            )


def _spread(column: str, by: str, found: dict[str, str | float], trait: Labels) -> Labels | Floats:
    """A predictor's value in each cell."""
    for name in (name for name in trait.names if key(name) not in found):
        cause = f'there is no "{column}" for "{name}" in "{by}".'
        remedy = "Give it for every one in the population, or take it out of the predictors."
        raise InputError(Problem(cause, remedy, ("predictors",)))
    values = np.array([found[key(name)] for name in trait.names])
    if values.dtype == float:
        return np.asarray(values[trait.codes], dtype=float)
    names, codes = np.unique(values, return_inverse=True)
    return Labels(codes[trait.codes], tuple(names.tolist()))
