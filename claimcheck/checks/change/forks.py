"""The other periods, bases and tests that a change could fairly have been measured by."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from claimcheck.checks.change import analysis, words
from claimcheck.checks.change.keys import ChangeKeys
from claimcheck.checks.change.span import Span
from claimcheck.checks.common import series_report
from claimcheck.checks.common.check import Setting, Variation
from claimcheck.model.base import Say
from claimcheck.stats import change

NEAR = 3
_ALL_LISTED, _MOST_SHOWN = 12, 30


def variations(check: ChangeKeys, span: Span, setting: Setting) -> Iterator[Variation]:
    say = words.voice(check, span, setting)
    ours = check.changed(method=None)
    for basis in series_report.other_bases(span.series, say):
        changed = replace(span, series=span.series.on(basis.keys["adjusted"]))
        yield replace(basis, measured=analysis.measure(ours, changed, setting))
    if span.counts:
        found = analysis.measure(check.changed(method="poisson"), span, setting)
        yield Variation("method", "poisson", {}, "poisson", measured=found)
    yield from _surveyed(ours, span, setting) if span.error else _windows(ours, span, setting, say)


def _surveyed(check: ChangeKeys, span: Span, setting: Setting) -> Iterator[Variation]:
    """A margin is for one length of span, so only the spans just before this one can use it."""
    clock, length = span.series.clock, span.end - span.start
    for end in range(span.start, length - 1, -length)[:NEAR]:
        found = analysis.measure(check, replace(span, start=end - length, end=end), setting)
        label = setting.say("forks.before", end=clock.name(end, setting.say, "short"))
        yield Variation("before", f"before_{clock.key(end)}", {}, "another_span", "", label, found)


def _windows(check: ChangeKeys, span: Span, setting: Setting, say: Say) -> Iterator[Variation]:
    def window(choice: str, start: int, end: int, no_vote: str, caveat: str = "") -> Variation:
        clock = span.series.clock
        names = {"start": clock.name(start, say, "short"), "end": clock.name(end, say, "short")}
        found = analysis.measure(check, replace(span, start=start, end=end), setting, like=span)
        name = f"{choice}_{clock.key(end if choice == 'end' else start)}"
        label = say(f"forks.{choice}", **names)
        return Variation(choice, name, {}, no_vote, caveat, label, found)

    if (same := same_season(span)) is not None:
        why, caveat = ("", "season") if is_seasonal(span) else ("no_season", "")
        yield window("season", same, span.end, why, caveat)
    starts, ends = others(span)
    for choice, indices, own, sign in (
        ("start", starts, span.start, -1),
        ("end", ends, span.end, 1),
    ):
        for index, steps in _nearest_first(indices, own):
            pair = (index, span.end) if choice == "start" else (span.start, index)
            yield window(choice, *pair, _why_no_vote(span, sign * steps))


def _why_no_vote(span: Span, longer_by: int) -> str:
    """Only slightly longer spans vote. The period before is a natural baseline, and needs none."""
    if longer_by < 0:
        return "shorter"
    years = np.diff(span.series.clock.years[[span.start, span.end]])[0]
    natural = span.end - span.start == 1 or (
        span.series.clock.seasons is not None and abs(years - 1) < 0.01
    )
    return "another_span" if natural or longer_by > NEAR else ""


def others(span: Span) -> tuple[np.typing.NDArray[np.intp], np.typing.NDArray[np.intp]]:
    """Every start and every end, the claim's own included. Months keep to their time of year."""
    every, seasons = np.arange(len(span.series)), span.series.clock.seasons
    starts, ends = every[: span.end], every[span.start + 1 :]
    if seasons is None or span.series.clock.grain not in ("month", "quarter"):
        return starts, ends
    if seasons[span.start] != seasons[span.end] and not is_seasonal(span):
        return starts, ends
    return starts[seasons[starts] == seasons[span.start]], ends[seasons[ends] == seasons[span.end]]


def _nearest_first(indices: np.typing.NDArray[np.intp], own: int) -> list[tuple[int, int]]:
    """The neighbours, then an even selection of the rest; each with its distance from `own`."""
    here, count = int(np.searchsorted(indices, own)), len(indices)
    near = range(max(here - NEAR, 0), min(here + NEAR + 1, count))
    spread = np.linspace(0, count - 1, min(count, _MOST_SHOWN)).round().astype(int).tolist()
    places = [*near, *(place for place in spread if place not in near)]
    places = sorted(places) if count <= _ALL_LISTED else places
    return [(int(indices[place]), place - here) for place in places if place != here]


def same_season(span: Span) -> int | None:
    """The period nearest the start that is a whole number of years before the end."""
    clock = span.series.clock
    if clock.seasons is None or clock.seasons[span.start] == clock.seasons[span.end]:
        return None
    back = clock.years[span.end] - clock.years[: span.end]
    whole = np.flatnonzero((np.abs(back - back.round()) < clock.step / 2) & (back > 0.5))
    return int(whole[np.abs(whole - span.start).argmin()]) if len(whole) else None


def is_seasonal(span: Span) -> bool:
    """Does the time of year account for over half of the change?"""
    clock, first = span.series.clock[span.around], span.around.start
    y, start, end = span.steadied[0][span.around], span.start - first, span.end - first
    if not clock.season_terms or y[start] == y[end]:
        return False
    part = change.seasonal_part(y, clock.steps, clock.season_terms, start, end)
    return bool(part / (y[end] - y[start]) > 0.5)
