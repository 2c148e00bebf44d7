"""How many faulty sentences does `claimcheck draft` catch, and how many fair ones does it flag?

    python benchmarks/draft_accuracy.py SENTENCES.json

The file holds `cases`, each with a `case` shaped like case.yaml and a fair `context`, and
`sentences`, each with its `case`, `text`, `fault` (null if fair) and `alone`. The context follows
each sentence as a second paragraph, unless the sentence is to be read alone.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import claimcheck
from claimcheck.language import review
from claimcheck.model.remarks import Remark


@dataclass(frozen=True)
class Result:
    case: str
    text: str
    fault: str | None
    remarks: tuple[Remark, ...]

    @property
    def named(self) -> bool:
        return self.fault in {remark.code for remark in self.remarks}


def results(labelled: dict[str, Any]) -> Iterator[Result]:
    memos = {name: claimcheck.evaluate(entry["case"]) for name, entry in labelled["cases"].items()}
    for sentence in labelled["sentences"]:
        name, text = sentence["case"], sentence["text"]
        memo, context = memos[name], labelled["cases"][name].get("context", "")
        story = text if sentence.get("alone") else f"{text}\n\n{context}"
        found = review(story, memo.allowance, memo.desk.rules, memo.desk.say)
        yield Result(name, text, sentence.get("fault"), found.remarks)


def share(part: int, whole: int) -> str:
    return f"{part} of {whole}" + (f" ({part / whole:.1%})" if whole else "")


def show(title: str, listed: list[Result]) -> None:
    if listed:
        print(f"\n{title}")
    for result in listed:
        found = ", ".join(f"{remark.code} “{remark.words[:40]}”" for remark in result.remarks)
        print(
            f"  [{result.case}, {result.fault or 'fair'}] {result.text}"
            + (found and f" -> {found}")
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sentences", type=Path)
    scored = list(results(json.loads(parser.parse_args().sentences.read_text(encoding="utf-8"))))
    faulty = [result for result in scored if result.fault]
    fair = [result for result in scored if not result.fault]
    caught = Counter(result.fault for result in faulty if result.remarks)
    flagged = [result for result in fair if result.remarks]
    print(f"Faults caught:         {share(caught.total(), len(faulty))}")
    print(f"  with the right code: {share(sum(result.named for result in faulty), len(faulty))}")
    print(f"Fair ones flagged:     {share(len(flagged), len(fair))}\n")
    for fault, count in Counter(result.fault for result in faulty).most_common():
        print(f"  {fault:<20} {share(caught[fault], count)}")
    show("Missed", [result for result in faulty if not result.remarks])
    show("Caught under another code", [r for r in faulty if r.remarks and not r.named])
    show("Fair, but flagged", flagged)


if __name__ == "__main__":
    main()
