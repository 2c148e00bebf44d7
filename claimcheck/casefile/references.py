"""Do the hypotheses and the evidence refer to things that exist, and do the priors add up?"""

from collections.abc import Iterator, Sequence, Set

from claimcheck.model.case import CHANCE, CLAIM, Case
from claimcheck.model.errors import Problem, suggest


def broken_references(case: Case, checks: Sequence[str], rivals: Set[str]) -> Iterator[Problem]:
    own = [hypothesis.id for hypothesis in case.hypotheses]
    claims = [index for index, hypothesis in enumerate(case.hypotheses) if hypothesis.is_claim]
    automatic = [CHANCE, *sorted(rivals), *([] if claims else [CLAIM])]
    for index, hypothesis in enumerate(case.hypotheses):
        at = ("hypotheses", index)
        if hypothesis.id in own[:index]:
            yield Problem(f'two hypotheses are called "{hypothesis.id}".', "Rename one.", at)
        if not hypothesis.text and not hypothesis.is_claim and hypothesis.id not in automatic:
            cause = f'the hypothesis "{hypothesis.id}" has no "text".'
            yield Problem(cause, "Say in a sentence what it supposes.", at)
        for check in hypothesis.expects:
            if check not in checks:
                cause = f'there is no check called "{check}".'
                yield Problem(cause, suggest(check, checks), (*at, "expects", check))
    for index in claims[1:]:
        path = ("hypotheses", index, "is_claim")
        yield Problem("only one hypothesis can be the claim.", 'Keep one "is_claim".', path)
    yield from _priors(case)
    known = list(dict.fromkeys(own + automatic))
    for index, item in enumerate(case.evidence):
        for key, names in (("fits", item.fits), ("likelihood", item.likelihood)):
            for name in names:
                if name not in known:
                    cause = f'there is no hypothesis called "{name}".'
                    yield Problem(cause, suggest(name, known), ("evidence", index, key, name))
        if len(item.likelihood) > 1 and not any(item.likelihood.values()):
            cause = "every likelihood is 0%, so no hypothesis could have produced this."
            yield Problem(cause, "Raise at least one.", ("evidence", index, "likelihood"))


def _priors(case: Case) -> Iterator[Problem]:
    priors = {i: h.prior for i, h in enumerate(case.hypotheses) if h.prior is not None}
    if (total := sum(priors.values())) > 1 + 1e-9:
        yield Problem(
            f"the priors add up to {total * 100:.4g}%, which is over 100%.",
            "Lower them: the hypotheses are rivals, so they share 100% between them.",
            ("hypotheses", max(priors), "prior"),
        )
