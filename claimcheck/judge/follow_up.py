"""What is left to do: the right of reply, a legal read, and the reporting."""

from collections.abc import Iterator

from claimcheck.judge.brief import Brief
from claimcheck.model.base import fold
from claimcheck.model.results import Matrix, Question, Reply, Verdict


def replies(brief: Brief) -> tuple[Reply, ...]:
    """Everyone who is named, and anyone else who was asked."""
    comments = {fold(comment.party): comment for comment in brief.case.comment}
    parties = {fold(name): name for name in brief.case.claim.names}
    parties |= {key: c.party for key, c in comments.items() if key not in parties and c.was_asked}
    found = []
    for key, party in parties.items():
        comment = comments.get(key)
        if comment and comment.was_asked:
            when = comment.asked if any(c.isdigit() for c in comment.asked or "") else None
            text = brief.say("reply.asked", when=when, reply=comment.reply)
            found.append(Reply(party=party, asked=True, text=text))
        else:
            found.append(Reply(party=party, asked=False, text=brief.say("reply.not_asked")))
    return tuple(found)


def legal_read(brief: Brief, verdict: Verdict) -> str:
    """Even a bare figure can carry an accusation when it is set beside a name."""
    if verdict.asserts == "wrongdoing":
        return brief.say("legal.wrongdoing")
    return brief.say("legal.named") if brief.identifiable else ""


def before_publishing(
    brief: Brief,
    verdict: Verdict,
    questions: tuple[Question, ...],
    matrix: Matrix,
    asked: tuple[Reply, ...],
) -> tuple[str, ...]:
    """The most pressing first."""
    return tuple(dict.fromkeys(_steps(brief, verdict, questions, matrix, asked)))


def _steps(
    brief: Brief,
    verdict: Verdict,
    questions: tuple[Question, ...],
    matrix: Matrix,
    asked: tuple[Reply, ...],
) -> Iterator[str]:
    say = brief.say
    if unasked := [reply.party for reply in asked if not reply.asked]:
        yield say("todo.reply", parties=unasked)
    if legal := legal_read(brief, verdict):
        yield legal
    if brief.direction_unchecked:
        yield say("todo.direction")
    if brief.figure_unchecked:
        yield say("todo.figure")
    if verdict.rule == "words_conflict":
        yield say("todo.conflict")
    if verdict.number == "wrong":
        yield say("todo.number")
    if brief.expectation == "same" and brief.main.size is None:
        yield say("todo.matters")
    for question in questions:
        if question.answer == "serious" and (
            verdict.held or question.graded_by != "computed" or question.id == "rigour"
        ):
            yield say("todo.serious", **dict(question))
    if verdict.rating in ("fragile", "overstated"):
        yield say("todo.reword")
    by_keys = {amount.text for check in brief.checks for amount in check.claimed.values()}
    if unchecked := [
        m.words
        for m in brief.reading.numbers
        if m.status == "unchecked" and not m.incidental and m.words not in by_keys
    ]:
        yield say("todo.unchecked", words=unchecked)
    yield from brief.main.steps
    if verdict.rating != "holds" and not brief.opposed:
        yield matrix.next_step
    if still_open := [question.name for question in questions if question.answer == "open"]:
        yield say("todo.open", names=still_open)
    yield say("todo.draft")
