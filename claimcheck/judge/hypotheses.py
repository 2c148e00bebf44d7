"""What else could explain it? Heuer's analysis of competing hypotheses.

Evidence counts only against a hypothesis, never for it: what fits one usually fits several.
"""

from collections.abc import Sequence

from claimcheck.judge import matrix, probabilities
from claimcheck.judge.brief import Brief
from claimcheck.model.case import Hypothesis
from claimcheck.model.results import Item, Matrix, Rank, Standing


def weigh(brief: Brief) -> tuple[tuple[Rank, ...], Matrix]:
    hypotheses = matrix.columns(brief)
    items = matrix.items(brief, hypotheses)
    posteriors = probabilities.update(brief, hypotheses, items)
    scores = _scores(brief, hypotheses, items)
    own = {hypothesis.id for hypothesis in brief.case.hypotheses}
    ranks = []
    for hypothesis in sorted(hypotheses, key=lambda hypothesis: scores[hypothesis.id]):
        score = scores[hypothesis.id]
        against = [item for item in items if item.fits.get(hypothesis.id) == "inconsistent"]
        standing: Standing = "weakened" if against else "standing"
        if score >= brief.rules.evidence.rules_out and any(i.reliability != "low" for i in against):
            standing = "ruled_out"
        value, low, high = posteriors.values.get(hypothesis.id, (None, None, None))
        ranks.append(
            Rank(
                id=hypothesis.id,
                text=hypothesis.text or "",
                standing=standing,
                is_claim=hypothesis.is_claim,
                automatic=hypothesis.id not in own,
                rank=1 + sum(other < score for other in scores.values()),
                against=score,
                why=brief.say("matrix.why", against=[item.label for item in against]),
                test=hypothesis.test or "",
                prior=hypothesis.prior,
                probability=value,
                probability_low=low,
                probability_high=high,
            )
        )
    stakes, threshold = probabilities.stakes(brief, posteriors.values.get(hypotheses[0].id))
    return tuple(ranks), Matrix(
        items=items,
        hangs_on=_hangs_on(brief, hypotheses, items),
        next_step=_next_step(brief, ranks),
        probabilities=posteriors.text,
        stakes=stakes,
        stakes_threshold=threshold,
    )


def _scores(
    brief: Brief, hypotheses: Sequence[Hypothesis], items: Sequence[Item]
) -> dict[str, float]:
    """The weight against each hypothesis. Each origin counts once, at its most reliable."""
    scores = {}
    for hypothesis in hypotheses:
        by_origin: dict[str, float] = {}
        for item in items:
            if item.fits.get(hypothesis.id) == "inconsistent":
                weight = getattr(brief.rules.evidence, item.reliability)
                by_origin[item.origin] = max(weight, by_origin.get(item.origin, 0))
        scores[hypothesis.id] = sum(by_origin.values())
    return scores


def _hangs_on(brief: Brief, hypotheses: Sequence[Hypothesis], items: Sequence[Item]) -> str:
    """The item whose loss would most change the order, looking first at the lead."""
    scores = _scores(brief, hypotheses, items)

    def leaders(among: dict[str, float]) -> set[str]:
        return {name for name, score in among.items() if score == min(among.values())}

    changes = []
    for index, item in enumerate(items):
        without = _scores(brief, hypotheses, [*items[:index], *items[index + 1 :]])
        risers = [
            h for h in hypotheses
            if any(scores[h.id] > scores[o] and without[h.id] <= without[o] for o in scores)
        ]  # fmt: skip
        if risers:
            lead = [h for h in risers if h.id in leaders(without)]
            doubt = -getattr(brief.rules.evidence, item.reliability)
            telling = bool(lead), any(h.is_claim for h in lead), doubt, index
            changes.append((telling, item, lead or risers))
    if not changes:
        return brief.say("matrix.hangs_on.nothing", ranked=len(set(scores.values())) > 1)
    (changes_lead, *_), item, risers = max(changes, key=lambda change: change[0])
    key = "lead" if changes_lead else "order"
    return brief.say(f"matrix.hangs_on.{key}", label=item.label, risers=[h.text for h in risers])


def _next_step(brief: Brief, ranks: Sequence[Rank]) -> str:
    """The reporting that would best separate the leaders: a test of the nearest rival.

    The reporter's own rivals come first, since the automatic ones have not been tested at all.
    """
    alive = [rank for rank in ranks if rank.standing != "ruled_out"]
    rivals = [rank for rank in alive if not rank.is_claim]
    if not rivals:
        return brief.say("matrix.next.none_left" if alive else "matrix.next.all_out")
    rival = min(rivals, key=lambda rank: (rank.automatic, rank.against, not rank.test))
    if rival.test:
        return rival.test
    other = next((rank for rank in alive if rank is not rival), None)
    return brief.say("matrix.next.separate", one=rival.text, other=other and other.text)
