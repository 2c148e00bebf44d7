"""Holds the newsroom's own analysis to ten rules of good practice (Kass and others 2016)."""

from claimcheck.judge.brief import Brief
from claimcheck.model.results import Practice


def ten_rules(brief: Brief) -> tuple[Practice, ...]:
    main = brief.main
    effect = main.quantities[main.effect]
    faults = sum(flag.severity != "note" for finding in brief.findings for flag in finding.flags)
    forks = brief.votes.voting
    lines: dict[str, dict[str, object]] = {
        "question": {"question": main.phrasing.question},
        "noise": {"tested": main.chance is not None, "outcome": main.outcome},
        "planning": {
            "planned": brief.checks[0].planned,
            "tried": main.tried,
        },
        "quality": {"audited": main.table is not None, "faults": faults},
        "reasons": {"source": main.source_method is not None},
        "simplicity": {"checks": len(brief.findings)},
        "variability": {"range": effect.range_text},
        "assumptions": {"forks": len(forks), "agreeing": brief.votes.agreeing},
        "replication": {"tables": len({f.table or f.id for f in brief.findings}) - 1},
        "reproducibility": {"seed": str(brief.case.seed)},
    }
    return tuple(
        Practice(
            rule=brief.say(f"practice.{name}.rule"),
            text=brief.say(f"practice.{name}.text", **values),
        )
        for name, values in lines.items()
    )
