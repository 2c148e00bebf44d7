"""Decides what may be said. It branches on the type of evidence, never on the kind of check."""

from claimcheck.judge import answers, hypotheses, numbers, practice, questions, rating, wording
from claimcheck.judge.brief import Brief
from claimcheck.judge.follow_up import before_publishing, legal_read, replies
from claimcheck.model.results import Judgement

__all__ = ["Brief", "judge"]


def judge(brief: Brief) -> Judgement:
    stated = numbers.check_numbers(brief)
    ranks, matrix = hypotheses.weigh(brief)
    reasons = rating.reasons(brief, stated, ranks)
    graded = questions.grade(brief, stated, ranks)
    asked = replies(brief)
    verdict = rating.verdict(brief, stated, reasons, ranks, graded, asked)
    return Judgement(
        verdict=verdict,
        wording=wording.suggest(brief, verdict, stated, ranks),
        answers=answers.four_answers(brief, verdict, stated, ranks),
        numbers=stated,
        beliefs=answers.beliefs(brief),
        questions=graded,
        score=questions.score(graded),
        hypotheses=ranks,
        matrix=matrix,
        before_publishing=before_publishing(brief, verdict, graded, matrix, asked),
        replies=asked,
        legal_read=legal_read(brief, verdict),
        practice=practice.ten_rules(brief),
    )
