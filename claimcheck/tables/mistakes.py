"""Gathers the mistakes of several steps, so that a reporter sees them all at once."""

from types import TracebackType

from claimcheck.model.errors import InputError, Problem


class Mistakes:
    """Each `with mistakes:` block runs to its first `InputError`, which is kept for later."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> bool:
        if isinstance(error, InputError):
            self.problems += error.problems
        return isinstance(error, InputError)

    def stop_if_any(self) -> None:
        if self.problems:
            raise InputError(*self.problems)
