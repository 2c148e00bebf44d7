"""What every kind of check must do. A new kind adds a maker to MAKERS."""

import json
import re

import numpy as np
import pytest
from cases import case, finding, limits, results, table, value
from pytest import approx

import claimcheck
from claimcheck.checks import KINDS
from claimcheck.language import review
from claimcheck.model.results import Results
from claimcheck.pipeline.catalogue import entry
from claimcheck.render.page import memo_page

NAMES = [("Women", "Men"), ("A", "B"), ("Night shift", "Day shift"), ("Bristol", "Leeds")]


def rates(rng, names):
    rate = rng.choice([0, 0.01, 0.3, 1])
    totals = rng.choice([2, 30, 400, 10**5], 4)
    rows = [
        (name, site, rng.binomial(total, rate * rng.choice([1, 1, 0.5])), total)
        for (name, site), total in zip([(n, s) for n in names for s in "xy"], totals, strict=True)
    ]
    keys = {"events": "hurt", "total": "staff"} | ({"within": "site"} if rng.random() < 0.4 else {})
    return "g,site,hurt,staff", rows, keys


def compare(rng, names):
    shape = rng.choice([rng.normal, rng.lognormal, lambda size: rng.integers(5, size=size)])
    rows = [
        (name, round(float(x) + shift, 2))
        for name, shift in zip(names, (rng.choice([0, 0.5, 3]), 0), strict=True)
        for x in shape(size=rng.choice([3, 7, 40, 150]))
    ]
    return (
        "g,x",
        rows,
        {"value": "x", "statistic": str(rng.choice(["mean"] * 3 + ["median", "spread"]))},
    )


MAKERS = {"rates": rates, "compare": compare}
EVERY = pytest.mark.parametrize(("kind", "seed"), [(k, seed) for k in KINDS for seed in range(14)])


def made(kind, seed, change=lambda rows: rows, **keys):
    names = NAMES[seed % len(NAMES)]
    header, rows, own = MAKERS[kind](np.random.default_rng(seed), names)
    check = {"kind": kind, "group": "g", "groups": list(names)} | own | keys
    return case(check, data=table(header, change(rows)), draws=999)


def answer(found):
    return found["p"], found["log10_bayes_factor"], value(found), *limits(found)


@EVERY
def test_results_are_sound_repeatable_and_render_again_from_json(kind, seed):
    memo = claimcheck.evaluate(made(kind, seed))
    text = json.dumps(memo.to_dict(), allow_nan=False)
    assert json.loads(text) == results(made(kind, seed))
    assert memo_page(Results.model_validate_json(text), memo.desk) == memo.html
    found = memo.results.findings[0]
    assert found.figures and found.forks and found.rivals and found.limits
    assert all(0 < p <= 1 for p in (found.p, *(fork.p for fork in found.forks)))
    for quantity in found.quantities.values():
        assert quantity.low is None or quantity.low <= quantity.value + 1e-12
        assert quantity.high is None or quantity.value <= quantity.high + 1e-12


@EVERY
def test_row_order_and_label_spelling_change_nothing(kind, seed):
    def untidy(rows):
        return [(f" {g.upper()}" if i % 2 else g, *rest) for i, (g, *rest) in enumerate(rows[::-1])]

    assert answer(finding(made(kind, seed, untidy))) == answer(finding(made(kind, seed)))


@EVERY
def test_swapping_the_groups_mirrors_the_answer(kind, seed):
    one = finding(made(kind, seed))
    other = finding(made(kind, seed, groups=list(NAMES[seed % len(NAMES)])[::-1]))
    assert one["outcome"] == other["outcome"]
    mirrored = [limit and -limit for limit in limits(other)[::-1]]
    assert answer(one) == approx((*answer(other)[:2], -value(other), *mirrored), rel=1e-5, abs=1e-7)


@pytest.mark.parametrize("seed", range(14))
def test_units_change_nothing_but_the_units(seed):
    one, other = finding(made("compare", seed)), finding(made("compare", seed, scale=1000))
    assert (other["p"], value(other)) == approx((one["p"], 1000 * value(one)), abs=1e-9)


@EVERY
@pytest.mark.parametrize("asserts", ["number", "pattern", "cause", "wrongdoing"])
def test_the_suggested_wording_passes_draft_and_agrees_in_sign(kind, seed, asserts):
    a_case = made(kind, seed, label=[None, "serious injuries", "injury"][seed % 3])
    memo = claimcheck.evaluate(a_case | {"claim": {"text": a_case["claim"], "asserts": asserts}})
    wording, found = memo.results.wording, memo.results.findings[0]
    story = "\n\n".join((wording.headline, wording.sentence, wording.caveat, wording.methods))
    assert review(story, memo.allowance, memo.desk.rules, memo.desk.say).remarks == ()
    assert not re.search(r"\bNone\b|\bnan\b|[{}]| [,.]|\.\.|\bthe the\b", story)
    if said := re.search(r"\b(higher|more|lower|less)\b", wording.sentence):
        assert (said[1] in ("higher", "more")) == (found.direction >= 0)


def test_reordering_checks_changes_nothing():
    a_case = made("compare", 3, statistic="mean")
    checks = [a_case["checks"][0] | {"id": name} for name in ("one", "two")]
    forwards, backwards = (
        results(a_case | {"checks": c})["findings"] for c in (checks, checks[::-1])
    )
    assert forwards == backwards[::-1]


@pytest.mark.parametrize("kind", KINDS)
def test_every_key_is_described(kind):
    described = entry(kind)
    assert all((described.own_keys | described.common_keys).values())
