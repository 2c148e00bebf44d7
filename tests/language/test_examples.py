"""Model-written sentences about the examples, on which the rules for their kinds were developed.

Each line of `examples.txt` is a fault's code, or "fair", and a sentence.
"""

from pathlib import Path

import pytest
from cases import example

from claimcheck.language import review

_BLOCKS = (Path(__file__).parent / "examples.txt").read_text("utf-8").split("# ")[1:]
STORIES = {block.splitlines()[0]: block.splitlines()[1:] for block in _BLOCKS}


@pytest.mark.parametrize("name", STORIES)
def test_each_fault_is_named_and_each_fair_sentence_passes(name):
    memo, misread = example(name), {}
    for fault, text in (line.split(" ", 1) for line in STORIES[name]):
        story = text if fault == "missing_caveat" else f"{text}\n\n{memo.allowance.caveat}"
        found = review(story, memo.allowance, memo.desk.rules, memo.desk.say)
        codes = [remark.code for remark in found.remarks]
        if codes if fault == "fair" else not set(fault.split("|")) & set(codes):
            misread[text] = (fault, codes)
    assert misread == {}
