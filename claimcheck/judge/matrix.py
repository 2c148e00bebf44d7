"""The rows of the matrix: each check and each reported item, against every hypothesis."""

import math
from collections.abc import Iterator, Sequence

from claimcheck.judge.brief import Brief
from claimcheck.model.amounts import Amount
from claimcheck.model.base import fold
from claimcheck.model.case import CHANCE, CLAIM, Evidence, Expectation, Fit, Hypothesis
from claimcheck.model.findings import Finding
from claimcheck.model.results import Item

_Z = 1.959964
# An item is inconsistent with a hypothesis that makes it this many times less likely than another.
_TELLING_RATIO = 3


def columns(brief: Brief) -> list[Hypothesis]:
    """The claim, the reporter's other hypotheses, chance, and the checks' usual rivals."""
    say = brief.say
    usual = {
        CHANCE: Hypothesis(
            id=CHANCE, text=say("rivals.chance.text"), test=say("rivals.chance.test")
        )
    }
    for rival in (rival for finding in brief.findings for rival in finding.rivals):
        usual.setdefault(rival.id, Hypothesis(id=rival.id, text=rival.text, test=rival.test))
    own = list(brief.case.hypotheses)
    if not any(hypothesis.is_claim for hypothesis in own):
        named = next((h for h in own if h.id == CLAIM), Hypothesis(id=CLAIM))
        own = [named.model_copy(update={"is_claim": True}), *(h for h in own if h.id != CLAIM)]
    found = []
    for hypothesis in sorted(own, key=lambda hypothesis: not hypothesis.is_claim):
        default = usual.pop(hypothesis.id, Hypothesis(id=CLAIM, text=brief.case.claim.text))
        filled = {"text": hypothesis.text or default.text, "test": hypothesis.test or default.test}
        found.append(hypothesis.model_copy(update=filled))
    return [*found, *usual.values()]


def items(brief: Brief, hypotheses: Sequence[Hypothesis]) -> tuple[Item, ...]:
    rows = [_check(brief, index, hypotheses) for index in range(len(brief.findings))]
    rows += _design(brief, hypotheses)
    rows += [_reported(brief, index, item) for index, item in enumerate(brief.case.evidence)]
    finished = []
    for index, row in enumerate(rows):
        against = [h.id for h in hypotheses if row.fits.get(h.id) == "inconsistent"]
        telling = 0 < len(against) < len(hypotheses) or len(set(row.likelihood.values())) > 1
        twin = next((i for i in range(index) if rows[i].origin == row.origin), None)
        note = "nothing" if not telling else "only_chance" if against == [CHANCE] else ""
        notes = [brief.say(f"matrix.note.{note}")] if note else []
        notes += [] if twin is None else [brief.say("matrix.note.same", label=f"E{twin + 1}")]
        update = {"label": f"E{index + 1}", "discriminates": telling, "note": " ".join(notes)}
        finished.append(row.model_copy(update=update))
    return tuple(finished)


def _origin_of(brief: Brief, finding: Finding) -> str:
    table = brief.table_of(finding)
    if table is None:
        return f"figures: {sorted(fact.value for fact in finding.facts if fact.role == 'total')}"
    return f"source: {fold(table.source)}" if table.source else f"table: {table.sha256[:12]}"


def _check(brief: Brief, index: int, hypotheses: Sequence[Hypothesis]) -> Item:
    finding = brief.findings[index]
    decided = finding.outcome in ("present", "reversed")
    decided |= finding.outcome == "absent" and finding.expect == "same"
    fits: dict[str, Fit] = {}
    surprises = {}
    for hypothesis in hypotheses:
        expected = hypothesis.expects.get(finding.id)
        if hypothesis.id == CHANCE and not expected and not finding.margin:
            surprises[CHANCE] = _distance(finding, None)
        if expected:
            fits[hypothesis.id] = _fit(finding, expected)
            if expected.size or expected.outcome == "absent":
                surprises[hypothesis.id] = _distance(finding, expected.size)
        elif hypothesis.is_claim and brief.further.get(finding.id, brief.support) == "opposed":
            fits[hypothesis.id] = "inconsistent"
        elif hypothesis.id == CHANCE and decided and finding.p is not None:
            # An unrelated check that is clear of chance says nothing of the main one's gap.
            bears_on_it = index == 0 or brief.further[finding.id] == "supported"
            fits[CHANCE] = "inconsistent" if bears_on_it else "neutral"
        else:
            fits[hypothesis.id] = "consistent"
    known = {name: z for name, z in surprises.items() if z is not None}
    nearest = min((z * z for z in known.values()), default=0)
    table = brief.table_of(finding)
    return Item(
        label="",
        text=finding.phrasing.found,
        source=brief.say("matrix.check", id=finding.id, source=table and table.source),
        origin=_origin_of(brief, finding),
        reliability="medium" if brief.is_marginal(index) else "high",
        fits=fits,
        likelihood={name: math.exp((nearest - z * z) / 2) for name, z in known.items()}
        if len(known) > 1
        else {},
    )


def _fit(finding: Finding, expected: Expectation) -> Fit:
    if expected.size:
        distance = _distance(finding, expected.size)
        if distance is None:
            return "neutral"
        return "inconsistent" if abs(distance) > _Z else "consistent"
    if finding.outcome == "unclear":
        return "neutral"
    return "consistent" if finding.outcome == expected.outcome else "inconsistent"


def _distance(finding: Finding, size: Amount | None) -> float | None:
    """How many standard errors the finding lies from an effect of this size; None is no effect."""
    effect, headline = finding.quantities[finding.effect], finding.quantities[finding.headline]
    sign = -1 if size and not size.signed and finding.expect == "lower" else 1
    if size and (
        size.form in ("ratio", "percent") or (size.form == "bare" and headline.role == "ratio")
    ):
        ratio = next((q for q in finding.quantities.values() if q.role == "ratio"), None)
        wanted = 1 + sign * size.fraction if size.form == "percent" else size.value
        if ratio is None or not ratio.low or not ratio.high or wanted <= 0:
            return None
        return math.log(ratio.value / wanted) / (
            math.log(ratio.high / ratio.low) / (2 * _Z) or 1e-9
        )
    if not finding.standard_error:
        return None
    wanted = 0 if size is None else size.fraction if effect.role == "points" else size.value
    return (effect.value - sign * wanted) / finding.standard_error


def _design(brief: Brief, hypotheses: Sequence[Hypothesis]) -> Iterator[Item]:
    ruled_out = {rival.id for rival in brief.main.rivals if rival.ruled_out_by_randomizing}
    if brief.design == "randomized":
        yield Item(
            label="",
            text=brief.say("matrix.randomized"),
            source=brief.say("matrix.design"),
            origin="design",
            reliability="high",
            fits={h.id: "inconsistent" if h.id in ruled_out else "neutral" for h in hypotheses},
        )


def _reported(brief: Brief, index: int, item: Evidence) -> Item:
    origin = f"source: {fold(item.source)}" if item.source else f"evidence: {index + 1}"
    for finding in brief.findings:
        table = brief.table_of(finding)
        names = (finding.id, *((table.name, table.file) if table else ()))
        if item.source and fold(item.source) in (fold(name) for name in names if name):
            origin = _origin_of(brief, finding)
    best = max(item.likelihood.values(), default=0)
    implied: dict[str, Fit] = {
        name: "inconsistent" if likelihood * _TELLING_RATIO <= best else "consistent"
        for name, likelihood in item.likelihood.items()
    }
    return Item(
        label="",
        text=item.text,
        source=item.source or "",
        origin=origin,
        reliability=item.reliability,
        fits=implied | item.fits,
        likelihood=item.likelihood,
    )
