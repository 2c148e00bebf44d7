"""The result of checking one story against one casefile."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from claimcheck.draft.files import read_story
from claimcheck.draft.story import Story
from claimcheck.language import review
from claimcheck.model.remarks import Allowance, Mention, Remark, Review
from claimcheck.render.desk import Desk


@dataclass(frozen=True)
class Report:
    name: str
    story: Story
    review: Review
    allowance: Allowance
    desk: Desk

    @classmethod
    def of(cls, name: str, story: Story, allowance: Allowance, desk: Desk) -> "Report":
        return cls(
            name, story, review(story.text, allowance, desk.rules, desk.say), allowance, desk
        )

    @property
    def passed(self) -> bool:
        return not self.review.remarks

    @property
    def summary(self) -> str:
        statuses = [number.status for number in self.review.numbers]
        return self.desk.say(
            "draft.summary",
            faults=len(self.review.remarks),
            right=statuses.count("right"),
            unchecked=statuses.count("unchecked"),
        )

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints. Offsets count characters of the prose, not of the file."""
        return {
            "format": 1,
            "story": self.name,
            "rating": self.allowance.rating,
            "passed": self.passed,
            "summary": self.summary,
            "remarks": [
                {**self._placed(remark), "title": self.desk.say(f"draft.title.{remark.code}")}
                for remark in self.review.remarks
            ],
            "numbers": [self._placed(number) for number in self.review.numbers],
        }

    def numbered_remarks(self) -> list[dict[str, Any]]:
        """For people to read: each has its `count`, and a long rewrite is given only once."""
        first_given: dict[str, int] = {}
        numbered = []
        for count, remark in enumerate(self.to_dict()["remarks"], 1):
            rewrite = remark["rewrite"]
            if len(rewrite) > 80 and first_given.setdefault(rewrite, count) != count:
                rewrite = self.desk.say("draft.same_rewrite", count=first_given[rewrite])
            numbered.append({**remark, "count": count, "rewrite": rewrite})
        return numbered

    def _placed(self, found: Remark | Mention) -> dict[str, Any]:
        place = self.story.place(found.start)
        return {**found.model_dump(), "place": str(place), **place._asdict()}


def check_story(
    case: Path, story: Path, *, templates: Path | None = None, encoding: str = "utf-8"
) -> Report:
    # The story is read first, so that a bad file is refused before the statistics are run.
    prose = read_story(story, encoding)
    from claimcheck.pipeline import evaluate

    memo = evaluate(case, templates=templates)
    return Report.of(story.name, prose, memo.allowance, memo.desk)
