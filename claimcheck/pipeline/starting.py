"""Starts a casefile: from a kind's example, a worked example or the reporter's own table."""

from pathlib import Path
from typing import Any

from claimcheck.casefile.spelling import inline
from claimcheck.checks import KINDS
from claimcheck.model.bundled import bundled
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.pipeline.catalogue import entry
from claimcheck.pipeline.evaluation import evaluate
from claimcheck.pipeline.guessing import UNCONFIRMED, guesses
from claimcheck.pipeline.inspecting import data_block, inspect_file
from claimcheck.pipeline.output import write_whole

_CASE = "case.yaml"
_LIKELIEST_FIRST = list(dict.fromkeys(("compare", "rates", *KINDS)))
_HOLD = f"""\
# This holds the story. Delete it once you have written the claim and confirmed the columns.
questions:
  rigour: {inline(UNCONFIRMED)}
"""


def start(
    folder: Path, *, kind: str | None, data: Path | None, example: str | None, **keys: object
) -> None:
    """`keys` are table keys for reading `data`. Nothing that is already there is replaced."""
    if example and (kind or data):
        cause = "--example cannot be combined with --kind or --data."
        raise InputError(Problem(cause, "Choose one way to start."))
    if example:
        files = _example(example)
    elif data:
        files = {_CASE: _case_for(data, entry(kind).name if kind else None, keys).encode()}
        if data.resolve() != (folder / data.name).resolve():
            files[data.name] = data.read_bytes()
    else:
        files = {_CASE: entry(kind or "rates").example.encode()}
    for name in files:
        if (folder / name).exists():
            remedy = "Choose another folder, or move it away."
            raise InputError(Problem("it already exists.", remedy, place=str(folder / name)))
    write_whole(folder, files)


def examples() -> dict[str, Path]:
    """Each worked example's folder, by name."""
    files = sorted(bundled("casefiles").glob(f"*/{_CASE}"))
    return {file.parent.name: file.parent for file in files}


def _example(name: str) -> dict[str, bytes]:
    if name not in (known := examples()):
        raise InputError(Problem(f'There is no example called "{name}".', suggest(name, known)))
    return {path.name: path.read_bytes() for path in known[name].iterdir() if path.is_file()}


def _case_for(data: Path, kind: str | None, keys: dict[str, Any]) -> str:
    """The first guess at a check that really runs on this table."""
    profile = inspect_file(data, **keys)
    problems: tuple[Problem, ...] = ()
    for check in guesses([kind] if kind else _LIKELIEST_FIRST, profile.columns):
        case = {"claim": "-", "data": profile.keys, "checks": [check]}
        try:
            evaluate(case, folder=data.resolve().parent)
        except InputError as error:
            problems = problems or error.problems
            continue
        lines = [f"{key}: {inline(value)}" for key, value in check.items()]
        return (
            "claim: Write the claim here, in the words that would be printed.\n"
            f"{data_block(profile.keys).rstrip()}\n"
            "checks:\n"
            f"  # A first guess from the table's columns. `claimcheck kinds {check['kind']}` lists "
            "the keys.\n  - " + "\n    ".join(lines) + "\n" + _HOLD
        )
    cause = f"no {kind + ' ' if kind else ''}check could be set up from its columns."
    remedy = "Settle what follows, or see how it is read with `claimcheck inspect`."
    raise InputError(Problem(cause, remedy, place=str(data)), *problems[:3])
