"""The rating and the action: the first rule that applies decides."""

from collections.abc import Iterator
from typing import Literal

from claimcheck.judge import numbers
from claimcheck.judge.brief import Brief
from claimcheck.judge.odds import far_off
from claimcheck.model.remarks import Rating
from claimcheck.model.results import Action, NumberCheck, Question, Rank, Reason, Reply, Verdict

_ACTIONS: dict[Rating, Action] = {
    "contradicted": "do_not_publish",
    "unproven": "report_further",
    "fragile": "reword",
    "overstated": "reword",
    "holds": "publish",
}


def cause_shown_by(
    brief: Brief, ranks: tuple[Rank, ...]
) -> Literal["randomization", "evidence"] | None:
    """The design caps the causal language: no p-value raises it."""
    if not brief.supported or brief.main.outcome == "unclear" or _claim_ruled_out(ranks):
        return None
    if brief.design == "randomized":
        return "randomization"
    alone = all(rank.standing == ("standing" if rank.is_claim else "ruled_out") for rank in ranks)
    return "evidence" if alone else None


def reasons(
    brief: Brief, stated: tuple[NumberCheck, ...], ranks: tuple[Rank, ...]
) -> tuple[Reason, ...]:
    """Every rule that applies, the deciding one first."""
    found = list(_against(brief, stated))
    if brief.supported:
        found += [Reason(rule=rule, rating="fragile", text=text) for rule, text in _fragile(brief)]
    said_more = _overstated(brief, stated, ranks)
    found += [Reason(rule=rule, rating="overstated", text=text) for rule, text in said_more]
    if not found and _claim_ruled_out(ranks):
        found = [
            Reason(
                rule="evidence_against", rating="fragile", text=brief.say("rule.evidence_against")
            )
        ]
    return tuple(found) or (Reason(rule="holds", rating="holds", text=_why_it_holds(brief)),)


def _claim_ruled_out(ranks: tuple[Rank, ...]) -> bool:
    return any(rank.is_claim and rank.standing == "ruled_out" for rank in ranks)


def _why_it_holds(brief: Brief) -> str:
    if brief.figure_is_fact:
        return brief.say("rule.holds.fact")
    if brief.claims_effect:
        return brief.say("rule.holds.effect", forks=len(brief.votes.voting))
    return brief.say(f"rule.holds.{'same' if brief.main.outcome == 'absent' else 'chance'}")


def _against(brief: Brief, stated: tuple[NumberCheck, ...]) -> Iterator[Reason]:
    main, say = brief.main, brief.say
    if wrong := [number for number in stated if number.counts and number.status == "wrong"]:
        text = say("rule.number_wrong", claimed=wrong[0].claimed)
        yield Reason(rule="number_wrong", rating="contradicted", text=text)
    claimed = "margin" if main.margin else "effect" if brief.claims_effect else brief.expectation
    if brief.opposed:
        too_small = main.outcome == "absent" and not brief.figure_is_fact
        text = say(f"rule.opposite.{'absent' if too_small else claimed}")
        text = brief.refuted or text
        text += f" {say('rule.both_ways')}" if brief.votes.go_both_ways else ""
        text += f" {_conflict(brief)}" if brief.words_conflict else ""
        yield Reason(rule="opposite_outcome", rating="contradicted", text=text)
    elif not brief.supported:
        key = "no_matters" if claimed == "same" and main.size is None else claimed
        text = say(f"rule.not_shown.{key}", tried=main.tried)
        text += f" {say('rule.both_ways')}" if brief.votes.go_both_ways else ""
        yield Reason(rule="not_shown", rating="unproven", text=text)
    elif brief.words_conflict:
        yield Reason(rule="words_conflict", rating="unproven", text=_conflict(brief))


def _conflict(brief: Brief) -> str:
    first = next((side.words for side in brief.main.sides), "")
    words, keys = brief.reading.direction, brief.expectation
    return brief.say("rule.words_conflict", first=first, words=words, keys=keys)


def _fragile(brief: Brief) -> Iterator[tuple[str, str]]:
    main, say = brief.main, brief.say
    for weakness in main.weaknesses:
        yield weakness.code, weakness.text
    if brief.is_marginal() and not brief.figure_is_fact:
        yield "weak_and_unplanned", say("rule.weak_and_unplanned")
    for choice, forks in brief.votes.failed.items():
        if choice not in (weakness.choice for weakness in main.weaknesses):
            agreeing = sum(map(brief.votes.agrees, forks))
            values = {"agreeing": agreeing, "count": len(forks), "label": forks[0].label}
            yield "forks_disagree", say("rule.forks_disagree", **values)
    if main.flip and main.flip.rows == 1 and main.outcome != "absent" and not brief.figure_is_fact:
        yield "one_row", say("rule.one_row")
    for name, support in brief.further.items():
        if support == "opposed":
            yield "further_check_reversed", say("rule.further_check_reversed", id=name)


def _overstated(
    brief: Brief, stated: tuple[NumberCheck, ...], ranks: tuple[Rank, ...]
) -> Iterator[tuple[str, str]]:
    say = brief.say
    if brief.asserts == "wrongdoing":
        yield "wrongdoing", say("rule.wrongdoing")
    elif (
        brief.asserts == "cause"
        and brief.design != "randomized"
        and not cause_shown_by(brief, ranks)
    ):
        yield "cause_not_shown", say("rule.cause_not_shown")
    if brief.main.overstates:
        yield "says_more", brief.main.overstates
    for number in [number for number in stated if number.exaggerates][:1]:
        yield "number_exaggerates", say("rule.number_exaggerates", claimed=number.claimed)
    if odds := far_off(brief):
        yield "odds_far_off", say("rule.odds_far_off", claimed=odds)
    unchecked = [m.words for m in brief.reading.numbers if m.status == "unchecked" and m.is_effect]
    if unchecked and not any(check.claimed for check in brief.checks):
        yield "number_unchecked", say("rule.number_unchecked", words=unchecked[0])
    if brief.votes.dissent and brief.reading.typical:
        yield "average_only", say("rule.average_only", words=brief.reading.typical)
    if beyond := brief.reading.beyond:
        yield "beyond_the_check", say("rule.beyond_the_check", words=beyond[0])
    denies = brief.reading.direction == "same" or brief.remarks("no_effect")
    if denies and brief.supported and brief.main.outcome == "unclear" and not brief.figure_is_fact:
        yield "no_effect_not_shown", say("rule.no_effect_not_shown")
    faults = ("certain", "banned", "odds_as_risk", "percent_for_points")
    if words := brief.remarks(*faults):
        yield "words_overreach", say("rule.words_overreach", words=words[0])


def verdict(
    brief: Brief,
    stated: tuple[NumberCheck, ...],
    found: tuple[Reason, ...],
    ranks: tuple[Rank, ...],
    questions: tuple[Question, ...],
    replies: tuple[Reply, ...],
) -> Verdict:
    rating, say = found[0].rating, brief.say
    held: list[str] = []
    if _ACTIONS[rating] in ("publish", "reword"):
        held += [say("held.serious", **dict(q)) for q in questions if q.answer == "serious"]
        if unasked := [reply.party for reply in replies if not reply.asked]:
            held.append(say("held.reply", parties=unasked))
        if brief.direction_unchecked and rating == "holds":
            held.append(say("held.direction"))
        if brief.figure_unchecked and rating == "holds":
            held.append(say("held.figure"))
    return Verdict(
        rating=rating,
        action="report_further" if held else _ACTIONS[rating],
        number=numbers.status(stated),
        rule=found[0].rule,
        reasons=found,
        held=tuple(held),
        asserts=brief.asserts,
        judged_on_words=_beyond_the_keys(brief),
        cause_shown_by=cause_shown_by(brief, ranks),
        figure_is_fact=brief.figure_is_fact,
    )


def _beyond_the_keys(brief: Brief) -> str:
    """Says so when the claim's words, and not its keys, are what was judged."""
    reading, say, said = brief.reading, brief.say, []
    if brief.asserts != brief.asserts_by_key:
        said.append(say(f"on_words.{brief.asserts}", words=reading.asserting_words))
    if brief.expectation != brief.checks[0].expectation:
        first = brief.main.sides[0].words if brief.main.sides else ""
        said.append(say("on_words.direction", direction=reading.direction, first=first))
    if not any(check.claimed for check in brief.checks):
        checked = [m.words for m in reading.numbers if m.status != "unchecked" and not m.incidental]
        said += [say("on_words.number", words=checked)] if checked else []
    return say("on_words.all", parts=said) if said else ""
