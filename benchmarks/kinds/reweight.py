"""Also races R's lme4 on a folder of real files: python -m kinds.reweight FOLDER, in benchmarks/.

The folder holds cces_all_clean.csv, poststrat_df.csv and statelevel_predictors.csv, as prepared for
Lopez-Martin, Phillips and Gelman's MRP Case Studies. Without one, such files are simulated.
"""

import shutil
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import special, stats

import claimcheck
from kinds import Cell, Race, Simulated, seconds
from kinds.correlation import PLAIN

USUAL = 6000
TRAITS = {"state": 50, "eth": 4, "male": 2, "age": 6, "educ": 5}
FILES = {"sample": "cces_all_clean", "people": "poststrat_df", "states": "statelevel_predictors"}
CHECK = {"outcome": "abortion", "population": "people", "size": "n"}
WHOLE = CHECK | {"by": list(TRAITS), "area": "state", "predictors": "states"}
LME4 = """
library(lme4); files <- commandArgs(TRUE); states <- read.csv(files[3])
time <- system.time({
  sample <- merge(read.csv(files[1]), states); people <- merge(read.csv(files[2]), states)
  model <- glmer(abortion ~ male + repvote + region + (1|state) + (1|eth) + (1|age) + (1|educ),
                 sample, binomial)
  yes <- people$n * predict(model, people, type = "response", allow.new.levels = TRUE)
})
shares <- tapply(yes, people$state, sum) / tapply(people$n, people$state, sum)
cat(time[["elapsed"]], rbind(names(shares), shares))
"""


def population(traits: dict[str, int], rng) -> pd.DataFrame:
    """Each cell's size, its log odds of saying yes, and how readily it answers."""
    cells = pd.DataFrame(product(*map(range, traits.values())), columns=list(traits))
    effects = sum(rng.normal(0, 0.4, count)[cells[name]] for name, count in traits.items())
    sizes = rng.integers(100, 5000, len(cells))
    return cells.assign(n=sizes, odds=effects, keen=sizes * np.exp(effects))


def tables(cells: pd.DataFrame, asked: int, rng) -> dict:
    sample = cells.sample(asked, replace=True, weights="keen", random_state=rng)
    answers = (rng.random(asked) < special.expit(sample["odds"])).astype(int)
    sample = sample.drop(columns=["n", "odds", "keen"]).assign(abortion=answers)
    people = cells.drop(columns=["odds", "keen"])
    return {"sample": sample.to_dict("list"), "people": people.to_dict("list")}


def lopsided(rng, subject: bool = False, lead: float = 0) -> Simulated:
    """The benchmark is `lead` standard errors of an ideal weighting below the true share."""
    cells = population({"state": 12, "age": 4, "educ": 3}, rng)
    about = cells[cells["state"] == 0] if subject else cells
    chances, weights = special.expit(about["odds"]), about["n"] / about["n"].sum()
    asked = 1000 * about["keen"] / cells["keen"].sum()
    error = np.sqrt(weights**2 @ (chances * (1 - chances) / asked))
    check = CHECK | {"by": ["age", "educ"], "area": "state"} | ({"subject": "0"} if subject else {})
    check["benchmark"] = f"{weights @ chances - lead * error:.6f}"
    return Simulated(check, tables(cells, 1000, rng))


def raw(data: Simulated) -> float:
    answers = data.tables["sample"]["abortion"]
    return stats.binomtest(sum(answers), len(answers), float(data.check["benchmark"])).pvalue


CELLS = (
    Cell("those who say yes answer more readily", lopsided, 0.07, ("difference", 0), raw),
    Cell("the same, for one area in 12", lambda rng: lopsided(rng, True), 0.07, ("difference", 0)),
    Cell("a real lead over the benchmark", lambda rng: lopsided(rng, lead=PLAIN)),
)


def sized(rows: int, rng) -> Simulated:
    states = {"state": np.arange(50), "repvote": rng.uniform(0.3, 0.7, 50)}
    states["region"] = rng.choice(["North", "South", "East", "West"], 50)
    cells = population(TRAITS, rng)
    cells["odds"] += 2 * (states["repvote"][cells["state"]] - 0.5)
    return Simulated(WHOLE, tables(cells, rows, rng) | {"states": states})


def race(folder: Path) -> Race:
    """From files to every state's share. Ours includes the audit, the forks and the verdict."""
    data = [{"name": name, "file": f"{stem}.csv"} for name, stem in FILES.items()]
    files = [str(folder / table["file"]) for table in data]
    said = subprocess.run(
        ["Rscript", "-", *files],
        input=LME4,
        capture_output=True,
        text=True,
        check=True,
    )
    took, *rest = said.stdout.split()

    def ours(state: str) -> float:
        case = Simulated(WHOLE | {"subject": state}).casefile("reweight", data=data)
        return (
            claimcheck.evaluate(case, folder=folder).results.findings[0].quantities["share"].value
        )

    gap = max(abs(ours(s) - float(share)) for s, share in zip(rest[::2], rest[1::2], strict=True))
    name = f"MRP against lme4, every state within {100 * gap:.1f} points"
    return Race(name, seconds(lambda: ours(rest[0])), float(took), 10)


def races() -> list[Race]:
    if not shutil.which("Rscript"):
        return []
    with tempfile.TemporaryDirectory() as folder:
        for name, frame in sized(60_000, np.random.default_rng(0)).frames().items():
            frame.to_csv(Path(folder, f"{FILES[name]}.csv"), index=False)
        return [race(Path(folder))]


if __name__ == "__main__":
    print(race(Path(sys.argv[1])) if sys.argv[1:] else races())
