import numpy as np
from scipy import optimize, stats

from kinds import Cell, Simulated
from kinds.correlation import PLAIN, wandering

USUAL = 2000


def fitted(x: np.ndarray, y: np.ndarray, columns=(), **keys) -> Simulated:
    inputs = {f"x{at}": column for at, column in enumerate(x.T)}
    check = {"actual": "y", "predictors": list(inputs)} | keys
    return Simulated(check, {"rows": {"y": y, **inputs, **dict(columns)}})


def given(predicted: np.ndarray, y: np.ndarray, columns=(), **keys) -> Simulated:
    check = {"actual": "y", "predicted": "p"} | keys
    return Simulated(check, {"rows": {"y": y, "p": predicted, **dict(columns)}})


def noise(rows: int, predictors: int):
    return lambda rng: fitted(rng.normal(size=(rows, predictors)), rng.normal(size=rows))


def no_better(rng) -> Simulated:
    """The forecast's misses come in runs, and are as large as last year's figure's."""
    y = rng.normal(size=60).cumsum()
    predicted = y + wandering(rng, 0.6, 60) * np.sqrt(1 - 0.6**2)
    return given(predicted, y, {"year": 1950 + np.arange(60)}, time="year")


def skilful(rng) -> Simulated:
    """With a signal of s, the log ratio of errors is log(1 + s²), give or take 2s/√(n(1 + s²))."""
    size = optimize.brentq(
        lambda s: np.log1p(s * s) * np.sqrt(100 + 100 * s * s) / 2 / s - PLAIN, 0.1, 9
    )
    signal = size * rng.normal(size=100)
    return given(signal, signal + rng.normal(size=100))


def learnable(rng) -> Simulated:
    x = rng.normal(size=(200, 1))
    return fitted(x, PLAIN * x[:, 0] / np.linalg.norm(x) + rng.normal(size=200))


def in_sample(data: Simulated) -> float:
    """The p-value of the correlation between a least-squares fit and what it was fitted to."""
    y, *inputs = data.tables["rows"].values()
    design = np.column_stack([np.ones(len(y)), *inputs])
    return stats.pearsonr(design @ np.linalg.lstsq(design, y)[0], y).pvalue


CELLS = (
    Cell("10 predictors of pure noise (50 rows)", noise(50, 10), 0.07, textbook=in_sample),
    Cell("30 predictors of pure noise (20 rows)", noise(20, 30), 0.07, textbook=in_sample),
    Cell("a forecast as good as last year's figure (60 years)", no_better, 0.07, ("skill", 0)),
    Cell("a forecast with real skill (100 rows)", skilful),
    Cell("one real predictor, to be fitted (200 rows)", learnable),
)


def sized(rows: int, rng) -> Simulated:
    x = rng.normal(size=(rows, 8))
    return fitted(x, x[:, 0] + rng.normal(size=rows))
