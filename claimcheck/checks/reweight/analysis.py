"""Measures the share by one method, sets it against any benchmark, and lists the other ways."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.reweight.keys import ReweightKeys
from claimcheck.checks.reweight.survey import Survey
from claimcheck.stats.estimate import Range, Tested, normal_p
from claimcheck.stats.multilevel import Share


def benchmark(check: ReweightKeys, data: Survey) -> float | None:
    """With `expect` or `matters` alone, an area is set against everyone, or else against half."""
    if check.benchmark or not (check.expect or check.matters):
        return check.benchmark
    return data.modelled(np.ones_like(data.about)).value if data.subject else 0.5


def _measured(check: ReweightKeys, data: Survey, method: str, share: Share) -> Measured:
    span = share.span
    if (against := benchmark(check, data)) is None:
        ours = (share if method == data.method else data.share(data.method, data.about)) or share
        alike = abs(ours.errors_above(share.value)) <= 2
        return Measured.untested(method, {"share": span}, "present" if alike else "unclear", share)
    gap, low, high = ((end or 0) - against for end in (span.value, span.low, span.high))
    p = normal_p(share.errors_above(against))
    sizes = {"share": span, "difference": Range(gap, low, high)}
    return Measured(method, Tested(gap, p, low, high), sizes, detail=share)


def measure(check: ReweightKeys, data: Survey, setting: Setting) -> Measured | None:
    method = check.method or data.method
    if (share := data.share(method, data.about)) is None:
        return None
    found, raw = _measured(check, data, method, share), data.raw(data.about)
    sizes = {**found.quantities, **({"raw_share": Range(raw.value)} if raw else {})}
    if check.is_about_the_rest(setting.claim):
        sizes["rest"] = replace(share, value=1 - share.value, odds=-share.odds).span
    return replace(found, quantities=sizes)


def variations(check: ReweightKeys, data: Survey, setting: Setting) -> Iterator[Variation]:
    # Weighting an area's own answers borrows nothing, so it is no fair test of a model that does.
    thin = "thin" if data.is_thin or data.area else ""
    for method, no_vote in {"mrp": "", "post_stratified": thin, "raw": "lopsided"}.items():
        if method != data.method:
            yield Variation("method", method, {"method": method}, no_vote)
    for name, share in data.under_other_priors.items():
        yield Variation("method", name, {}, measured=_measured(check, data, name, share))
