"""Spiegelhalter's ten questions, graded from the findings and from the reporter's answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import get_args

from claimcheck.judge import numbers
from claimcheck.judge.brief import Brief
from claimcheck.judge.rating import cause_shown_by
from claimcheck.model.case import QUESTIONS, Grade, QuestionId
from claimcheck.model.results import NumberCheck, Question, Rank, Score

_GROUPS = ("numbers",) * 3 + ("source",) * 3 + ("interpretation",) * 4
_WORST_LAST: tuple[Grade, ...] = ("sound", "open", "concern", "serious")
Graded = tuple[Grade, str]


@dataclass(frozen=True)
class _Grader:
    brief: Brief
    stated: tuple[NumberCheck, ...]
    ranks: tuple[Rank, ...]

    def _said(self, grade: Grade, key: str, **values: object) -> Graded:
        return grade, self.brief.say(f"why.{key}", **values)

    def rigour(self) -> Graded:
        limits, faults = self.brief.rules.thresholds, list[Graded]()
        for finding in self.brief.findings:
            faults += [(f.severity, f.text) for f in finding.flags if f.severity != "note"]
            lost = sum(rows.count for rows in finding.rows.left_out if rows.lost)
            share = lost / (lost + finding.rows.used or 1)
            if share >= limits.rows_lost_concern:
                faults.append(self._said("concern", "rigour.lost", lost=lost, share=share))
        if faults:
            return _worst(faults)
        audited = self.brief.main.table is not None
        design = self.brief.design
        # Typed figures that are not counts say nothing of the work behind them.
        on_trust = design == "records" and not (audited or self.brief.checks[0].can_be_fact)
        grade: Grade = "open" if design == "sample" or on_trust else "sound"
        return self._said(grade, f"rigour.{design}", audited=audited)

    def uncertainty(self) -> Graded:
        brief, main = self.brief, self.brief.main
        effect = main.quantities[main.effect]
        values = {"range": effect.range_text, "tried": main.tried}
        if brief.figure_is_fact:
            return self._said("sound", "uncertainty.fact")
        if main.outcome == "unclear":
            grade: Grade = "sound" if brief.supported else "serious"
            return self._said(
                grade, f"uncertainty.{'margin' if main.margin else 'unclear'}", **values
            )
        if brief.is_marginal():
            return self._said("concern", "uncertainty.marginal", **values)
        return self._said(
            "sound", f"uncertainty.{'absent' if main.outcome == 'absent' else 'clear'}", **values
        )

    def summary(self) -> Graded:
        grades: dict[str, Grade] = {"wrong": "serious", "close": "concern"}
        faults = [
            (grades.get(n.status, "concern") if n.counts else "concern", n.text)
            for n in self.stated
            if n.status in grades or n.exaggerates
        ]
        faults += [("concern", caveat) for caveat in self.brief.votes.dissent]
        if self.brief.remarks("relative_only"):
            faults.append(self._said("concern", "summary.relative_only"))
        return _worst(faults or [self._said("sound", f"summary.{numbers.status(self.stated)}")])

    def spin(self) -> Graded:
        reading, faults = self.brief.reading, []
        if words := [*reading.loaded, *self.brief.remarks("certain", "banned", "accusing")]:
            faults.append(self._said("concern", "spin.loaded", words=list(dict.fromkeys(words))))
        large = ("million", "billion", "trillion", ",000,000")
        bare = [m.words for m in reading.numbers if any(size in m.words for size in large)]
        if bare and len(reading.numbers) == 1:
            faults.append(self._said("concern", "spin.no_scale", words=bare[0]))
        return _worst(faults or [self._said("sound", "spin.plain")])

    def omitted(self) -> Graded:
        brief, main = self.brief, self.brief.main
        faults: list[Graded] = [("concern", weakness.text) for weakness in main.weaknesses]
        forks = brief.votes.voting
        if differing := [fork.label for fork in brief.votes.differing]:
            faults += [] if faults else [self._said("concern", "omitted.forks", labels=differing)]
        # A screen shows everyone that it looked at, so their number leaves nothing out.
        if main.tried > 1 and (brief.checks[0].tried > 1 or "flagged" not in main.quantities):
            faults.append(self._said("concern", "omitted.tried", tried=main.tried))
        aside = sum(rows.count for rows in main.rows.left_out if not rows.lost)
        return _worst(
            faults or [self._said("sound", "omitted.nothing", forks=len(forks), aside=aside)]
        )

    def context(self) -> Graded:
        further = self.brief.further
        claim = next(rank for rank in self.ranks if rank.is_claim)
        if against := [name for name, support in further.items() if support == "opposed"]:
            return self._said("concern", "context.reversed", ids=against)
        if claim.standing != "standing" and not self.brief.opposed:
            return self._said("concern", "context.evidence", why=claim.why)
        if further and set(further.values()) == {"supported"}:
            return self._said("sound", "context.agrees", count=len(further))
        return self._said("open", "context.unknown", count=len(further))

    def explanation(self) -> Graded:
        asserts = self.brief.asserts
        rivals = sum(rank.standing != "ruled_out" and not rank.is_claim for rank in self.ranks)
        if asserts in ("number", "pattern"):
            return self._said("sound", "explanation.none")
        if asserts == "cause" and (shown := cause_shown_by(self.brief, self.ranks)):
            return self._said("sound", f"explanation.{shown}")
        key = asserts if self.brief.supported or asserts == "wrongdoing" else "nothing_to_explain"
        return self._said("concern", f"explanation.{key}", rivals=rivals)

    def importance(self) -> Graded:
        main = self.brief.main
        values = {"gap": main.quantities[main.effect].text.lstrip("−")}
        if main.size is None:
            return self._said(
                "open", f"importance.{'margin' if main.margin else 'unset'}", **values
            )
        as_claimed = main.size == ("matters" if self.brief.claims_effect else "too_small")
        matters = self.brief.checks[0].matters
        values["matters"] = matters.text if matters else ""
        return self._said("sound" if as_claimed else "concern", f"importance.{main.size}", **values)


def _worst(grades: list[Graded]) -> Graded:
    ordered = sorted(grades, key=lambda graded: -_WORST_LAST.index(graded[0]))
    return ordered[0][0], " ".join(dict.fromkeys(why for _, why in ordered))


def grade(
    brief: Brief, stated: tuple[NumberCheck, ...], ranks: tuple[Rank, ...]
) -> tuple[Question, ...]:
    grader = _Grader(brief, stated, ranks)
    return tuple(_question(brief, name, getattr(grader, name, None)) for name in QUESTIONS)


def _question(brief: Brief, name: QuestionId, compute: Callable[[], Graded] | None) -> Question:
    """A reporter's answer can add to a computed concern or explain it, but not hide it."""
    say, given = brief.say, brief.case.questions.get(name)
    answer, why = compute() if compute else ("open", say("why.unanswered"))
    computed = answer != "open"
    if given:
        theirs = say("why.reporter", answer=given.answer, note=given.note, computed=computed)
        answer = max(answer, given.answer, key=_WORST_LAST.index) if computed else given.answer
        why = f"{why} {theirs}" if computed else theirs
    is_open = answer == "open"
    return Question(
        number=QUESTIONS.index(name) + 1,
        id=name,
        group=_GROUPS[QUESTIONS.index(name)],
        name=say(f"questions.{name}.name"),
        asks=say(f"questions.{name}.asks"),
        answer=answer,
        why=why,
        graded_by=("both" if computed else "reporter")
        if given
        else "computed"
        if computed
        else "nobody",
        ask=say(f"questions.{name}.ask") if is_open else "",
        whom=say(f"questions.{name}.whom", by=brief.case.claim.by) if is_open else "",
    )


def score(questions: tuple[Question, ...]) -> Score:
    """Open never counts as passed, and nothing is added up across groups."""
    weakest = max(questions, key=lambda question: _WORST_LAST.index(question.answer))
    return Score(
        tally={
            group: {
                grade: sum(q.group == group and q.answer == grade for q in questions)
                for grade in get_args(Grade)
            }
            for group in dict.fromkeys(_GROUPS)
        },
        weakest=None if weakest.answer == "sound" else weakest.id,
    )
