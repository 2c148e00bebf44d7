"""Turns a claim and its data into a memo that says what a newsroom may print."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from claimcheck.model.errors import InputError, PdfUnavailableError
    from claimcheck.pipeline import Memo, evaluate

__version__ = "0.2.0"
__all__ = ["InputError", "Memo", "PdfUnavailableError", "evaluate"]


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `claimcheck --help` loads no statistics."""
    if name not in __all__:
        raise AttributeError(f"module 'claimcheck' has no attribute '{name}'")
    home = "model.errors" if name.endswith("Error") else "pipeline"
    return getattr(import_module(f"claimcheck.{home}"), name)
