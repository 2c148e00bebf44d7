"""A count against the number expected: "far more deaths than expected"."""

from functools import partial

from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.excess import analysis, report
from claimcheck.checks.excess.analysis import Toll
from claimcheck.checks.excess.keys import ExcessKeys
from claimcheck.model.base import Say


class Excess(ExcessKeys):
    prepare = analysis.toll
    measure = analysis.measure
    variations = analysis.variations
    report = report.report

    def voice(self, data: Toll, main: Measured, setting: Setting) -> Say:
        say, clock = setting.say, data.clock
        span = [clock.name(at, say) for at in (0, -1)] if clock else ["", ""]
        alarm = data.alarm(data.alarm_level(self))
        known = {
            "label": self.label
            or self.unit
            or say("counted", column=self.observed, claim=setting.claim),
            "seen": data.seen,
            "due": data.due,
            "when": say("when", span=span, single=clock.name(0, say, "when") if clock else ""),
            "period": clock.noun(say) if clock else "row",
            "alarm": clock.name(alarm, say) if clock and alarm is not None else "",
            "alarm_when": clock.name(alarm, say, "when") if clock and alarm is not None else "",
            "false_alarm": data.alarm_level(self),
        }
        return partial(say, style={"yardstick": max(abs(data.seen - data.due), data.due)}, **known)
