"""The four questions on page one, and the Bayes factors in words."""

import math

from claimcheck.judge.brief import Brief
from claimcheck.model.case import CHANCE
from claimcheck.model.findings import Finding
from claimcheck.model.results import Answer, Belief, Mark, NumberCheck, Rank, Verdict

_Reply = tuple[Mark, str, str]
_NOT_ABOUT_FORKS = ("weak_and_unplanned", "evidence_against")
_NUMBER_MARKS: dict[str, Mark] = {"right": "pass", "close": "warn", "wrong": "fail", "none": "none"}


def four_answers(
    brief: Brief, verdict: Verdict, stated: tuple[NumberCheck, ...], ranks: tuple[Rank, ...]
) -> tuple[Answer, ...]:
    replies = {
        "number": _number(brief, verdict, stated),
        "chance": _chance(brief),
        "forks": _forks(brief, verdict),
        "rivals": _rivals(brief, verdict, ranks),
    }
    return tuple(
        Answer.model_validate(
            {"id": name, "question": brief.say(f"answers.{name}.question")}
            | {"mark": mark, "answer": answer, "detail": detail}
        )
        for name, (mark, answer, detail) in replies.items()
    )


def _number(brief: Brief, verdict: Verdict, stated: tuple[NumberCheck, ...]) -> _Reply:
    status, main = verdict.number, brief.main
    missed = [number.text for number in stated if not number.counts and number.status != "right"]
    if missed and status in ("right", "none"):
        return "warn", brief.say("answers.number.other_probability"), missed[0]
    texts = [number.text for number in stated if number.counts and number.status == status]
    none = brief.say("answers.number.nothing", gap=main.quantities[main.effect].text.lstrip("−"))
    return _NUMBER_MARKS[status], brief.say(f"answers.number.{status}"), (texts or [none])[0]


def _chance(brief: Brief) -> _Reply:
    main, say = brief.main, brief.say
    if main.chance is None or main.p is None:
        return "none", say("answers.chance.none"), say("answers.chance.nothing")
    how = "unlikely" if main.p <= brief.rules.thresholds.chance_unplanned else "probably_not"
    mark: Mark = "warn" if brief.is_marginal() else "pass"
    if main.p > brief.rules.thresholds.chance and main.outcome != "reversed":
        how, mark = "could_be", "pass" if brief.supported else "fail"
    if main.outcome == "absent":
        how, mark = "too_small", "pass" if brief.supported else "fail"
    if brief.figure_is_fact:
        how, mark = "fact", "none"
    beyond = main.margin and main.outcome == "reversed"
    detail = say("answers.chance.beyond") if beyond else main.chance.text
    return mark, say(f"answers.chance.{'unlikely' if beyond else how}"), detail


def _forks(brief: Brief, verdict: Verdict) -> _Reply:
    say, main = brief.say, brief.main
    forks = brief.votes.voting
    differing = brief.votes.differing
    if failure := _why_fragile(brief, verdict):
        return "fail", say("answers.forks.no"), failure
    if not forks:
        return (
            "none",
            say("answers.forks.none"),
            say("answers.forks.nothing", fact=brief.figure_is_fact),
        )
    values = {"count": len(forks), "agreeing": brief.votes.agreeing}
    if [(fork.id, fork.outcome) for fork in differing] == [(main.source_method, "present")]:
        rate = differing[0].false_alarm_rate
        detail = say("answers.forks.only_source", label=differing[0].label, rate=rate, **values)
        return "fail", say("answers.forks.only_one"), detail
    detail = " ".join((say("answers.forks.tally", **values), *brief.votes.dissent))
    if not brief.supported:
        if brief.votes.failed:
            return "warn", say("answers.forks.mixed"), _differing(brief)
        return "none", say("answers.forks.same"), detail
    return "pass", say(f"answers.forks.{'mostly' if differing else 'yes'}"), detail


def _differing(brief: Brief) -> str:
    votes = brief.votes
    forks = [fork for forks in votes.failed.values() for fork in forks if not votes.agrees(fork)]
    labels = [fork.label for fork in forks]
    return brief.say("answers.forks.differing", labels=labels, gap=forks[0].text) if forks else ""


def _why_fragile(brief: Brief, verdict: Verdict) -> str:
    """The particulars of the first reason; the reason itself is in the verdict."""
    main = brief.main
    details = {weakness.code: weakness.detail for weakness in main.weaknesses}
    details["one_row"] = main.flip.text if main.flip else ""
    details["forks_disagree"] = _differing(brief)
    reasons = (
        r for r in verdict.reasons if r.rating == "fragile" and r.rule not in _NOT_ABOUT_FORKS
    )
    return next((details.get(reason.rule, reason.text) for reason in reasons), "")


def _rivals(brief: Brief, verdict: Verdict, ranks: tuple[Rank, ...]) -> _Reply:
    say = brief.say
    alive = [rank for rank in ranks if not rank.is_claim and rank.standing != "ruled_out"]
    # Chance has a question of its own, so another rival is the better example.
    alive.sort(key=lambda rank: (rank.id == CHANCE, rank.automatic, rank.against))
    claim = next(rank for rank in ranks if rank.is_claim)
    if claim.standing == "ruled_out" and not brief.opposed:
        return (
            "fail",
            say("answers.rivals.claim_out"),
            say("answers.rivals.against", text=claim.text),
        )
    if verdict.cause_shown_by == "randomization":
        detail = say("answers.rivals.randomized", left=[rank.text for rank in alive])
        return "pass", say("answers.rivals.by_design"), detail
    if not alive:
        return "pass", say("answers.rivals.none_left"), say("answers.rivals.all_out")
    mark: Mark = "fail" if verdict.asserts in ("cause", "wrongdoing") else "warn"
    if verdict.rating == "holds":
        mark = "none"
    detail = say("answers.rivals.first", text=alive[0].text, count=len(alive))
    return mark, say("answers.rivals.standing", count=len(alive)), detail


def beliefs(brief: Brief) -> dict[str, Belief]:
    return {
        finding.id: _belief(brief, finding) for finding in brief.findings if finding.bayes_factors
    }


def _belief(brief: Brief, finding: Finding) -> Belief:
    """The stricter courtroom scale applies when someone could be identified."""
    scales = brief.rules.scales
    scale = scales.courtroom if brief.identifiable else scales.ordinary
    strengths = [
        next(band.words for band in reversed(scale) if math.log10(band.start) <= abs(factor.log10))
        for factor in finding.bayes_factors
    ]
    values = {
        "kind": finding.kind,
        "terms": finding.terms,
        "margin": bool(finding.margin),
        "tried": finding.tried,
        "courtroom": brief.identifiable,
    }
    log10 = finding.bayes_factors[0].log10
    return Belief(
        text=brief.say("belief.text", log10=log10, strength=strengths[0], **values),
        strengths=tuple(
            brief.say(
                "belief.strength",
                log10=factor.log10,
                strength=strength,
                weakest=strength == scale[0].words,
                **values,
            )
            for factor, strength in zip(finding.bayes_factors, strengths, strict=True)
        ),
    )
