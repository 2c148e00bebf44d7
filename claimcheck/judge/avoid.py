"""Words to avoid: the claim's own faults first, then the traps that this finding sets."""

from collections.abc import Iterator

from claimcheck.judge.brief import Brief
from claimcheck.model.findings import Avoid
from claimcheck.model.results import NumberCheck, Verdict

_FAULTS = ("accusing", "causal", "certain", "no_effect", "odds_as_risk")


def words_to_avoid(
    brief: Brief, verdict: Verdict, stated: tuple[NumberCheck, ...]
) -> tuple[Avoid, ...]:
    say, used = brief.say, set()
    found = [
        Avoid(words=number.claimed, why=number.text)
        for number in stated
        if number.counts and (number.status == "wrong" or number.exaggerates)
    ]
    found += brief.main.avoid
    for remark in brief.reading.remarks:
        if remark.code == "banned":
            found.append(Avoid(words=remark.words, why=remark.why))
        elif remark.code in _FAULTS and not (remark.code == "causal" and verdict.cause_shown_by):
            found.append(Avoid(words=remark.words, why=say(f"avoid.{remark.code}.why")))
            used.add(remark.code)
    found += [
        Avoid(words=say(f"avoid.{key}.words", **values), why=say(f"avoid.{key}.why", **values))
        for key, values in _traps(brief, verdict)
        if key not in used
    ]
    first_of_each: dict[str, Avoid] = {}
    for avoid in (avoid for avoid in found if avoid.words):
        first_of_each.setdefault(avoid.words.casefold(), avoid)
    return tuple(first_of_each.values())


def _traps(brief: Brief, verdict: Verdict) -> Iterator[tuple[str, dict[str, object]]]:
    main = brief.main
    unclear = main.outcome == "unclear" and not verdict.figure_is_fact
    if verdict.asserts == "wrongdoing" or brief.identifiable:
        yield "accusing", {}
    if unclear:
        yield "margin" if main.margin else "no_effect", {}
    if any(weakness.choice == "subgroups" for weakness in main.weaknesses):
        yield "across_the_board", {}
    if not verdict.cause_shown_by:
        yield "causal", {}
    for word in brief.reading.loaded:
        yield "loaded", {"word": word}
    yield "certain", {}
    sizes = {quantity.role: quantity.value for quantity in main.quantities.values()}
    ratio, points, odds = sizes.get("ratio"), sizes.get("points"), sizes.get("odds_ratio")
    if ratio and points and not unclear and abs(ratio - 1) > 1.2 * abs(points) >= 0.012:
        yield "percent_for_points", {"ratio": ratio, "points": points}
    if ratio and odds and not unclear and abs(odds / ratio - 1) > 0.1:
        yield "odds", {"ratio": ratio, "odds": odds}
    if brief.remarks("causal") and not verdict.cause_shown_by:
        yield "causal_too", {}
    yield "significant", {}
