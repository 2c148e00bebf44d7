"""What may we print? Picks among a finding's phrasings, and adds what must be said with it."""

from collections.abc import Iterator

from claimcheck.judge.avoid import words_to_avoid
from claimcheck.judge.brief import Brief
from claimcheck.model.results import NumberCheck, Rank, Verdict, Wording


def suggest(
    brief: Brief, verdict: Verdict, stated: tuple[NumberCheck, ...], ranks: tuple[Rank, ...]
) -> Wording:
    phrasing, say = brief.main.phrasing, brief.say
    headline, sentence = phrasing.found_headline, phrasing.found
    if verdict.figure_is_fact:
        headline, sentence = phrasing.plain_headline, phrasing.plain
    shaky = any(reason.rating == "fragile" for reason in verdict.reasons)
    shaky |= brief.is_marginal() and not verdict.figure_is_fact
    if brief.main.weaknesses:
        headline = brief.main.weaknesses[0].headline or headline
        sentence = " ".join(filter(None, [sentence, *(w.sentence for w in brief.main.weaknesses)]))
    elif shaky and brief.main.outcome != "unclear":
        headline = say("wording.tentative", headline=headline)
    elif verdict.cause_shown_by == "randomization":
        headline = say("wording.trial", headline=headline)
    if (
        verdict.cause_shown_by
        and not shaky
        and brief.main.outcome == "present"
        and not brief.main.margin
    ):
        claim = next(rank for rank in ranks if rank.is_claim)
        if verdict.cause_shown_by == "randomization" or verdict.asserts == "cause":
            sentence += " " + say(f"wording.cause.{verdict.cause_shown_by}", claim=claim.text)
    caveats = list(_caveats(brief, verdict))
    return Wording(
        headline=headline,
        sentence=sentence,
        caveat=" ".join(dict.fromkeys(text for _, text in caveats if text)),
        methods=_methods(brief),
        avoid=words_to_avoid(brief, verdict, stated),
        questions_for_source=tuple(dict.fromkeys(filter(None, _questions(brief, verdict)))),
        caveats=tuple(
            dict.fromkeys(
                code
                for code, text in caveats
                # A kind may have no caveat on chance because its sentence gives one.
                if code and (text or code == "chance") and verdict.rating != "holds"
            )
        ),
    )


def _caveats(brief: Brief, verdict: Verdict) -> Iterator[tuple[str, str]]:
    """Each caveat, with its name if a story may not go without it."""
    main, say = brief.main, brief.say
    rules = {reason.rule for reason in verdict.reasons}
    for weakness in main.weaknesses:
        yield "subgroups" if weakness.choice == "subgroups" else "fragile", weakness.caveat
    if verdict.figure_is_fact:
        if main.outcome == "unclear":
            yield "", say("caveat.fact_may_not_last")
    elif main.outcome == "unclear":
        yield "chance", say("caveat.margin" if main.margin else "caveat.unclear")
    elif brief.is_marginal():
        yield "fragile", say("caveat.marginal")
    for forks in brief.votes.failed.values() if "forks_disagree" in rules else ():
        own = next((fork.caveat for fork in forks if fork.caveat and main.outcome == "present"), "")
        yield "subgroups" if own else "fragile", own or say("caveat.forks")
    for rule in ("one_row", "further_check_reversed", "evidence_against"):
        if rule in rules:
            yield "fragile", say(f"caveat.{rule}")
    for caveat in brief.votes.dissent:
        yield "", caveat
    if main.tried > 1:
        yield "", say("caveat.tried", tried=main.tried)
    if not (
        verdict.figure_is_fact or main.weaknesses or (main.margin and main.outcome == "unclear")
    ):
        yield "", main.phrasing.uncertainty
    yield "", main.phrasing.caveat
    gap_found = verdict.figure_is_fact or main.outcome in ("present", "reversed")
    if verdict.asserts == "wrongdoing" or (main.sensitive and gap_found):
        yield "wrongdoing", say("caveat.wrongdoing")
    elif gap_found and not verdict.cause_shown_by and brief.design != "randomized":
        claimed = verdict.asserts == "cause"
        key = "not_randomized" if main.margin else "cause_claimed" if claimed else "cause"
        yield "cause" if claimed else "", say(f"caveat.{key}")
    elif verdict.cause_shown_by == "evidence":
        yield "", say("caveat.by_evidence")
    elif verdict.figure_is_fact or (gap_found and not main.phrasing.uncertainty):
        yield "", say("caveat.these_only")


def _methods(brief: Brief) -> str:
    main = brief.main
    table = brief.table_of(main)
    forks = brief.votes.voting
    return brief.say(
        "wording.methods",
        source=table.source if table else None,
        records=max(
            main.rows.used, 0, *(fact.value for fact in main.facts if fact.role == "total")
        ),
        lost=sum(rows.count for rows in main.rows.left_out if rows.lost),
        design=brief.design,
        method=main.phrasing.method,
        unclear=main.outcome == "unclear",
        failed=bool(brief.votes.failed),
        forks=len(forks),
        agreeing=brief.votes.agreeing,
    )


def _questions(brief: Brief, verdict: Verdict) -> Iterator[str]:
    say, main = brief.say, brief.main
    source = next((fork for fork in main.forks if fork.id == main.source_method), None)
    if verdict.number in ("wrong", "close"):
        yield say("ask.number")
    if source and not brief.votes.agrees(source):
        yield say("ask.method", label=source.label)
    if main.margin:
        yield say("ask.margin")
    if any(weakness.choice == "subgroups" for weakness in main.weaknesses):
        yield say("ask.subgroups")
    if verdict.asserts == "wrongdoing":
        yield say("ask.wrongdoing")
    if verdict.asserts == "cause" and not verdict.cause_shown_by:
        yield say("ask.cause")
    if main.outcome == "unclear":
        yield say("ask.more_data")
    yield from main.asks
    if not brief.checks[0].planned:
        yield say("ask.planned")
    yield say(f"ask.design.{brief.design}")
    yield say("ask.interest")
