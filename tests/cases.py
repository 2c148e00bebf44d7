"""Short ways to build and run a case. Every figure is invented unless a test names its source."""

import os
import shutil
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import claimcheck

ROOT = Path(__file__).parents[1]
EXAMPLES = sorted(path.parent.name for path in ROOT.glob("casefiles/*/case.yaml"))
PLAIN_CLAIM = "The two groups were compared."


@cache
def example(name):
    return claimcheck.evaluate(ROOT / "casefiles" / name)


def table(header, rows):
    return {"csv": "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"}


def case(check, **keys):
    return {"claim": PLAIN_CLAIM, "checks": [check]} | keys


def group_names(rng):
    pairs = [["Women", "Men"], ["A", "B"], ["Night shift", "Day shift"], ["Bristol", "Leeds"]]
    return pairs[rng.integers(len(pairs))]


def made(kind, seed, **keys):
    """A random case of this kind, from its maker."""
    a_case = import_module(f"makers.{kind}").make(np.random.default_rng(seed))
    return {"draws": 999} | a_case | {"checks": [a_case["checks"][0] | keys]}


def rates_case(first="120/1000", second="60/1000", case_keys=(), **keys):
    groups = {"Night shift": first, "Day shift": second}
    return case({"kind": "rates", "groups": groups} | keys, **dict(case_keys))


def compare_case(first, second, case_keys=(), names=("A", "B"), **keys):
    rows = [(name, x) for name, group in zip(names, (first, second), strict=True) for x in group]
    check = {"kind": "compare", "value": "x", "group": "g", "groups": list(names)} | keys
    return case(check, data=table("g,x", rows), **dict(case_keys))


def results(a_case, **options):
    return claimcheck.evaluate(a_case, **options).to_dict()


def finding(a_case):
    return results(a_case)["findings"][0]


def forks(a_finding):
    return {fork["id"]: fork for fork in a_finding["forks"]}


def value(a_finding, name="difference"):
    return a_finding["quantities"][name]["value"]


def limits(a_finding, name="difference"):
    return a_finding["quantities"][name]["low"], a_finding["quantities"][name]["high"]


def flag_codes(a_finding):
    return {flag["code"] for flag in a_finding["flags"]}


def refusal(a_case, **options):
    with pytest.raises(claimcheck.InputError) as caught:
        claimcheck.evaluate(a_case, **options)
    return str(caught.value)


def program(name):
    """The path of a program that the test needs. It may be missing, but not in CI."""
    if path := shutil.which(name):
        return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
