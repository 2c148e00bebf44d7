"""Invented cases, and the model-labelled sentences about them that the rules were developed on."""

from functools import cache
from pathlib import Path

import claimcheck
from claimcheck.language import read_claim, review


def rates(claim, label, groups, design="records", **keys):
    check = {"kind": "rates", "groups": groups, **({"label": label} if label else {}), **keys}
    return {"claim": claim, "design": design, "checks": [check]}


def compare(claim, label, groups, **keys):
    rows = [f"{name},{value}" for name, values in groups.items() for value in values]
    check = {"kind": "compare", "value": "value", "group": "group", "groups": list(groups)}
    return {
        "claim": claim,
        "data": {"name": "rows", "csv": "\n".join(["group,value", *rows])},
        "checks": [{**check, "label": label, **keys}],
    }


LOANS = """tenure,branch,approved,applied
Renters,Harbour,150,200
Owners,Harbour,520,800
Renters,Hillside,180,800
Owners,Hillside,30,200
"""
SPREAD = range(-5900, 6000, 200)
CASES = {
    "shifts": rates(
        "Night shifts cause injuries at the plant.",
        "injury",
        {"Night shift": "216/600", "Day shift": "252/1400"},
        expect="higher",
    ),
    "vaccine": rates(
        "The vaccine prevents flu.",
        "flu",
        {"Vaccine": "48/12000", "Placebo": "192/12000"},
        "randomized",
        expect="lower",
    ),
    "tutoring": rates(
        "The tutoring app helps pupils pass.",
        "passed the exam",
        {"App": "33/50", "No app": "28/50"},
        "randomized",
        expect="higher",
    ),
    "valve": rates(
        "The new valve is no worse than the old one.",
        "repeat surgery",
        {"New valve": "72/900", "Old valve": "63/900"},
        no_worse_than="3 points",
    ),
    "pay": compare(
        "The firm pays women less because they are women.",
        "salary",
        {"Women": [46000 + step for step in SPREAD], "Men": [52000 + step for step in SPREAD]},
        expect="lower",
        unit="$",
    ),
    "coffee": rates(
        "Coffee drinkers get more migraines.",
        "migraine",
        {"Coffee drinkers": "32/200", "Non-drinkers": "16/200"},
        "sample",
        expect="higher",
    ),
    "loans": {
        **rates(
            "The bank approves fewer loans for renters.",
            "approval",
            ["Renters", "Owners"],
            group="tenure",
            events="approved",
            total="applied",
            within="branch",
            expect="lower",
        ),
        "data": {"name": "loans", "csv": LOANS},
    },
    "classes": compare(
        "Class A scores higher than class B.",
        "test scores",
        {"A": [55, 61, 66, 70, 74, 78, 83, 89], "B": [50, 58, 62, 66, 70, 74, 78, 86]},
        expect="higher",
    ),
    "stops": rates(
        "Police discriminate in whom they search.",
        "searched",
        {"Black drivers": "180/1500", "White drivers": "240/4800"},
        expect="higher",
    ),
    "prison": rates(
        "The job programme cuts reoffending.",
        "reoffending",
        {"Job programme": "84/400", "Control": "140/400"},
        "randomized",
        expect="lower",
    ),
    "waits": compare(
        "Understaffing causes longer waits at Northgate.",
        "waiting time",
        {"Northgate": [95 + s / 200 for s in SPREAD], "Riverside": [70 + s / 200 for s in SPREAD]},
        expect="higher",
        unit="minutes",
    ),
    "diet": {
        **compare(
            "The diet lowers blood pressure.",
            "systolic blood pressure",
            {
                "Diet": [128 + s / 400 for s in SPREAD],
                "Usual care": [136 + s / 400 for s in SPREAD],
            },
            expect="lower",
            unit="mmHg",
        ),
        "design": "randomized",
    },
    "names": rates(
        "Employers discriminate against applicants with foreign names.",
        "callbacks",
        {"Foreign names": "90/1000", "Local names": "150/1000"},
        "sample",
        expect="lower",
    ),
    "cameras": rates(
        "Body cameras reduce complaints against officers.",
        "complaints",
        {"Camera": "14/200", "No camera": "21/200"},
        "randomized",
        expect="lower",
    ),
    "screens": rates(
        "Screen time causes depression in teenagers.",
        "depression",
        {"Heavy users": "300/1000", "Light users": "200/1000"},
        "sample",
        expect="higher",
    ),
    "hands": rates(
        "Artists are more often left-handed than engineers.",
        None,
        {"Artists": "9/60", "Engineers": "8/80"},
        "sample",
        expect="higher",
    ),
}


@cache
def memo(name):
    return claimcheck.evaluate(CASES[name])


def reviewed(name, story):
    case = memo(name)
    return review(story, case.allowance, case.desk.rules, case.desk.say)


def claim_read(name, text, **changes):
    """`changes` are made to the main finding."""
    case = memo(name)
    finding = case.allowance.findings[0].model_copy(update=changes)
    allowance = type(case.allowance)(findings=(finding,), topic=(text,))
    return read_claim(text, allowance, case.desk.rules, case.desk.say)


def labelled(name):
    """Each line of a case's file as (fault or "fair", sentence, the story that it is read in)."""
    lines = (Path(__file__).parent / "sentences" / f"{name}.txt").read_text("utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if not line.startswith("#")]
    (_, context), *sentences = rows
    for label, text in sentences:
        fault, _, alone = label.partition(" ")
        yield fault, text, text if alone else f"{text}\n\n{context}"
