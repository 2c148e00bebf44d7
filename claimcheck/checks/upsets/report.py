"""Everything that the memo shows of upsets."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from claimcheck.checks.common import assembly, charts, screen_report
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.common.screen import Sifted
from claimcheck.checks.common.screen_luck import without_luck
from claimcheck.checks.upsets.keys import UpsetsKeys
from claimcheck.checks.upsets.matches import Matches, Selection, select
from claimcheck.model.audit import Flag, LeftOut
from claimcheck.model.base import Say
from claimcheck.model.figures import Plot
from claimcheck.model.findings import Fact, Finding, Flip, Fork, Role
from claimcheck.stats import losses
from claimcheck.stats.estimate import Floats

_RECORD: dict[str, Role] = {"matches": "total", "losses": "count", "expected_losses": "level"}


def _records(chosen: Selection) -> Floats:
    """Each player's matches, losses and expected losses."""
    return np.column_stack([chosen.total(values) for values in (None, chosen.lost, chosen.chances)])


def voice(check: UpsetsKeys, data: Matches, main: Measured, setting: Setting) -> Say:
    sifted: Sifted = main.detail
    records = _records(select(check, data, None))
    about = sifted.flagged if sifted.flagged and not check.subject else [sifted.focus]
    played, lost, expected = records[about].sum(0)
    return screen_report.voice(
        check,
        main,
        setting,
        style={"yardstick": 1},
        played=int(played),
        lost=int(lost),
        expected=expected,
        what=check.label or setting.say("what"),
        moved=bool(check.moved),
        assumed=check.margin if check.odds and not check.opponent_odds else None,
    )


def _scatter(
    check: UpsetsKeys, sifted: Sifted, records: Floats, setting: Setting, say: Say
) -> Plot:
    _, lost, expected = records.T
    ends = [0.9 * expected.min(), 1.1 * expected.max()]
    name = partial(screen_report.name_of, check, sifted, setting)
    return Plot(
        **charts.captions("chart.losses", say),
        axis=say("chart.losses.axis"),
        y_axis=say("chart.losses.y_axis"),
        traces=(
            *screen_report.dots(sifted, expected, lost),
            charts.trace("dashed", ends, ends, label=say("chart.losses.line")),
        ),
        pins=screen_report.pins(sifted, expected, lost, name),
    )


def _flip(sifted: Sifted, tail: Floats, lost: int, say: Say) -> Flip:
    enough = int(np.argmax(tail <= sifted.needed))
    if enough == len(tail) - 1:
        return Flip(text=say("flip.never"))
    change = lost - enough + 1 if lost >= enough else enough - lost
    return Flip(
        text=say("flip.counted", change=change), rows=change if sifted.rests_on_focus else None
    )


def _facts(sifted: Sifted, records: Floats, say: Say) -> Iterator[Fact]:
    groups = [[sifted.focus], *([sifted.flagged] if len(sifted.flagged) > 1 else [])]
    for group in groups:
        for (name, role), value in zip(_RECORD.items(), records[group].sum(0), strict=True):
            label = say("facts.of", what=say(f"quantities.{name}"), group=len(group) > 1)
            yield assembly.fact(value, role, label, say)


def _left_out(data: Matches, chosen: Selection, say: Say) -> Iterator[LeftOut]:
    for code, rows in (("no_odds", ~data.priced), ("thresholds", data.priced & ~chosen.kept)):
        if count := int(rows.sum()):
            why = say(f"left_out.{code}")
            yield LeftOut(code=code, why=why, count=count, lost=code == "no_odds")


def report(
    check: UpsetsKeys, data: Matches, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    sifted: Sifted = main.detail
    say, chosen = voice(check, data, main, setting), select(check, data, None)
    records, found = _records(chosen), sifted.screened
    played = np.maximum(records[:, 0], 1)
    shrunken = without_luck(found.effects / played, found.errors / played)

    def cells(at: int) -> list[str]:
        counts = [say("format.count", value=value) for value in records[at, :2]]
        likely = None if shrunken is None else shrunken[at] * played[at]
        return [
            *counts,
            say("format.level", value=records[at, 2]),
            say("table.likely", value=likely),
        ]

    lost = int(records[sifted.focus, 1])
    tail = losses.at_least(chosen.chances[chosen.who == sifted.focus])
    counts = np.arange(len(tail) - 1.0)
    by_chance = charts.by_chance(counts, counts >= lost, lost, say, weights=-np.diff(tail))
    flags = [Flag(code="margin_assumed", text=text) for text in [say("flags.margin")] if text]
    return screen_report.finding(
        check,
        main,
        forks,
        setting,
        say,
        flags,
        cells,
        figures=(
            *([_scatter(check, sifted, records, setting, say)] if len(records) > 2 else []),
            *by_chance,
        ),
        facts=tuple(_facts(sifted, records, say)),
        flip=_flip(sifted, tail, lost, say),
        label=check.label or "",
        left_out=tuple(_left_out(data, chosen, say)),
    )
