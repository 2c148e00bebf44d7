"""Everything that the memo shows of odd digits."""

from typing import Any

from claimcheck.checks.common import assembly, cell_report, oddity
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.digits import counting, percents
from claimcheck.checks.digits.counting import Surplus
from claimcheck.checks.digits.keys import DigitsKeys
from claimcheck.checks.digits.percents import Percents
from claimcheck.checks.digits.sifting import Sifted
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork


def report(
    check: DigitsKeys, data: Sifted, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, figures, multiple = check.voice(data, main, setting), data.figures, check.round_multiple
    fields: dict[str, Any]
    if isinstance(figures, Percents):
        charts = percents.figures(figures, multiple or 1, check.lineup, setting, say)
        fields = {"figures": tuple(charts), "facts": ()}
    else:
        fields = cell_report.fields(
            check, figures, main, "round" if multiple else "any", setting, say
        )
    if multiple:
        fields |= _of_round_figures(check, main, setting, say)
        fields["facts"] = (*main.detail.facts(say), *fields["facts"])
    elif check.test == "benford":
        # These would weigh the law taken exactly, which honest figures do not follow.
        fields |= {"bayes_factors": (), "flip": None}
    aside = [dict(left) for left in data.left_out]
    fields |= {
        "left_out": data.left_out,
        "label": say("label"),
        "limits": assembly.limits(say, "who", check.test, "clears_nobody"),
        "method_notes": (
            say(f"methods.{check.test}", draws=main.draws, slack=counting.BENFORD_SLACK),
            *([say("methods.set_aside", left_out=aside)] if aside else []),
        ),
        "asks": (say("ask.originals"),),
    }
    return assembly.finding(check, main, forks, setting, say, data.flags, sensitive=True, **fields)


def _of_round_figures(
    check: DigitsKeys, main: Measured, setting: Setting, say: Say
) -> dict[str, Any]:
    surplus: Surplus = main.detail
    phrasing = assembly.phrasing(check, "round", main, setting, say)
    fields: dict[str, Any] = {"phrasing": phrasing, "weaknesses": ()}
    if surplus.sd > 1e-3:
        fields["bayes_factors"] = oddity.bayes_factors(main, surplus.sd / surplus.due, 1, say)
        fields["flip"] = surplus.flip(setting.thresholds.chance / check.tried, say)
    return fields
