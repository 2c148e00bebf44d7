"""What every kind of check must do, on random cases from its module in `makers`."""

import json
import re

import pytest
from cases import ROOT, finding, made, results
from pytest import approx

import claimcheck
from claimcheck.checks import KINDS
from claimcheck.language import review
from claimcheck.model.results import Results
from claimcheck.pipeline.catalogue import entry
from claimcheck.render.page import memo_page

EVERY_KIND = pytest.mark.parametrize("kind", KINDS)
ASSERTS = ("number", "pattern", "cause", "wrongdoing")
SLIPS = re.compile(r"\bNone\b|\bnan\b|\binf\b|[{}]| [,.](?!\d)|(?<!\.)\.\.(?!\.)|\bthe the\b")


@EVERY_KIND
@pytest.mark.parametrize("seed", range(3))
def test_results_are_repeatable_and_render_again_from_json(kind, seed):
    memo = claimcheck.evaluate(made(kind, seed))
    text = json.dumps(memo.to_dict(), allow_nan=False)
    assert json.loads(text) == results(made(kind, seed))
    assert memo_page(Results.model_validate_json(text), memo.desk) == memo.html


@EVERY_KIND
@pytest.mark.parametrize("seed", range(12))
def test_the_numbers_are_sound_and_the_suggested_wording_passes_draft(kind, seed):
    a_case = made(kind, seed)
    claim = {"text": a_case["claim"], "asserts": ASSERTS[seed % 4]}
    memo = claimcheck.evaluate(a_case | {"claim": claim})
    wording, found = memo.results.wording, memo.results.findings[0]
    assert found.figures and found.rivals and found.limits
    assert all(p is None or 0 < p <= 1 for p in (found.p, *(fork.p for fork in found.forks)))
    for quantity in found.quantities.values():
        dust = 1e-9 * max(1, abs(quantity.value))
        assert quantity.low is None or quantity.low <= quantity.value + dust
        assert quantity.high is None or quantity.value <= quantity.high + dust
    story = "\n\n".join((wording.headline, wording.sentence, wording.caveat, wording.methods))
    assert not SLIPS.search(story)
    assert review(story, memo.allowance, memo.desk.rules, memo.desk.say).remarks == ()


def backwards(table):
    header, *rows = table["csv"].splitlines()
    return table | {"csv": "\n".join([header, *rows[::-1]])}


def answer(found):
    numbers = [q[end] for q in found["quantities"].values() for end in ("value", "low", "high")]
    return [n for n in (found["p"], found["log10_bayes_factor"], *numbers) if n is not None]


@EVERY_KIND
@pytest.mark.parametrize("seed", range(4))
def test_row_order_changes_nothing(kind, seed):
    a_case = made(kind, seed)
    data = a_case.get("data", [])
    tables = list(map(backwards, data if isinstance(data, list) else [data]))
    assert answer(finding(a_case | {"data": tables})) == approx(answer(finding(a_case)), rel=1e-6)


def test_reordering_checks_changes_nothing():
    a_case = made("compare", 3, statistic="mean")
    checks = [a_case["checks"][0] | {"id": name} for name in ("one", "two")]
    forwards, backwards = (
        results(a_case | {"checks": c})["findings"] for c in (checks, checks[::-1])
    )
    assert forwards == backwards[::-1]


@EVERY_KIND
def test_every_key_is_described_and_in_the_manual(kind):
    described = entry(kind)
    assert all((described.own_keys | described.common_keys).values())
    pages = (ROOT / "docs" / page for page in ("checks.md", f"checks/{kind}.md"))
    manual = "".join(page.read_text("utf-8") for page in pages)
    names = (*described.own_keys, *described.common_keys, *described.quantities, *described.methods)
    assert [name for name in names if f"`{name}`" not in manual] == []


@EVERY_KIND
def test_the_kinds_own_example_runs(kind, tmp_path):
    (tmp_path / "case.yaml").write_text(entry(kind).example, "utf-8")
    assert claimcheck.evaluate(tmp_path).results.findings[0].kind == kind
