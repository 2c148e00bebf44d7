"""Runs the stages in order: casefile, tables, checks and their forks, judge, render."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from claimcheck.pipeline.evaluation import evaluate
    from claimcheck.pipeline.memo import Memo

__all__ = ["Memo", "evaluate"]


def __getattr__(name: str) -> Any:
    """Imports on first use, so that a command which needs one stage does not load them all."""
    if name not in __all__:
        raise AttributeError(name)
    from claimcheck.pipeline import evaluation

    return getattr(evaluation, name)
