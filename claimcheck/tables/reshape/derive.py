"""New columns by plain arithmetic: + - * / and brackets, on columns and numbers. Nothing is run."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from claimcheck.model.audit import Flag
from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.tables.cells.store import LARGEST, Floats, from_numbers
from claimcheck.tables.phrases import quoted
from claimcheck.tables.table import Column, Heading, Table, answering_to

_TOKEN = re.compile(
    r"""\s*(?:(?P<sign>[-+*/()])|"(?P<a>[^"]+)"|'(?P<b>[^']+)'|`(?P<c>[^`]+)`|\[(?P<d>[^\]]+)\]"""
    r"""|(?P<number>(?:\d{1,3}(?:[,_]\d{3})+|\d+|(?=\.\d))(?:\.\d+)?(?:[eE][-+]?\d+)?)(?!\s*[\w.,])"""
    r"""|(?P<name>[^-+*/()"'`\[\]\s][^-+*/()"`\[\]]*))\s*"""
)
_SIGNS = str.maketrans("×÷−", "*/-")
_OPERATIONS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": lambda top, bottom: top / np.where(bottom == 0, np.nan, bottom),
}
_RANK = {"+": 1, "-": 1, "*": 2, "/": 2, "negate": 3, "(": 0}
_HOW = "Use columns, numbers, + - * / and brackets. Put [ ] around a name such as [2020] or [J-D]."


@dataclass(frozen=True)
class Name:
    text: str


@dataclass(frozen=True)
class Constant:
    text: str


Step = Name | Constant | str
"""An operand, or an operator that applies to the operands before it."""


def _tokens(formula: str) -> Iterator[Step]:
    text, at = formula.translate(_SIGNS), 0
    while at < len(text):
        found = _TOKEN.match(text, at)
        if not found:
            raise ValueError(formula)
        word = found[found.lastgroup or 0].strip()
        yield word if found["sign"] else Constant(word) if found["number"] else Name(word)
        at = found.end()


def _in_working_order(formula: str) -> list[Step]:
    """Dijkstra's shunting yard, which needs no recursion however deep the brackets go."""
    steps: list[Step] = []
    waiting: list[str] = []
    wants_operand = True
    for token in ["(", *_tokens(formula), ")"]:
        if wants_operand and not isinstance(token, str):
            steps.append(token)
            wants_operand = False
        elif wants_operand and token in ("(", "-") and (waiting or not steps):
            waiting.append("(" if token == "(" else "negate")
        elif not wants_operand and isinstance(token, str) and token != "(" and waiting:
            while _RANK[waiting[-1]] >= _RANK.get(token, 1):
                steps.append(waiting.pop())
            wants_operand = token != ")"
            waiting = [*waiting, token] if wants_operand else waiting[:-1]
        else:
            raise ValueError(formula)
    if waiting:
        raise ValueError(formula)
    return steps


def parse(formula: str, path: KeyPath) -> list[Step]:
    try:
        return _in_working_order(formula)
    except ValueError:
        raise InputError(
            Problem(f"{quoted(formula)} is not plain arithmetic.", _HOW, path)
        ) from None


def names_in(formula: str, path: KeyPath) -> set[str]:
    return {step.text for step in parse(formula, path) if isinstance(step, Name)}


def derive(table: Table, name: str, formula: str, path: KeyPath) -> Column:
    """A row with no value in an input has none in the result, for the same reason."""
    if answering_to(name, table.headings):
        cause = f"{table.origin} already has a column {quoted(name)}."
        raise InputError(Problem(cause, "Give the new one another name.", path))
    steps = parse(formula, path)
    for step in steps:
        if isinstance(step, Constant) and answering_to(step.text, table.headings):
            cause = f"{step.text} could be a number or the column of that name."
            remedy = f"Write [{step.text}] for the column, or {step.text}.00 for the number."
            raise InputError(Problem(cause, remedy, path))
    inputs = {step: table.column(step.text, path) for step in steps if isinstance(step, Name)}
    with np.errstate(all="ignore"):
        values = np.broadcast_to(_work_out(steps, inputs), table.size)
        values = np.where(np.abs(values) < LARGEST, values, np.nan)
    for column in inputs.values():
        if any(cell.unit == "%" for cell in column.as_numbers.written.annotated.values()):
            text = f"In working out {quoted(name)}, 12% in {quoted(column.name)} is 12, not 0.12."
            table.flags.append(Flag(code="percentages", text=text))
    model = next(iter(table.columns.values()))
    # The table's markers describe its cells. A result that happens to be 99 is not missing.
    unmarked = model.conventions.spec.model_copy(
        update={"missing": {}, "suppressed": {}, "zero": {}}
    )
    conventions = replace(model.conventions, spec=unmarked)
    sources = tuple(dict.fromkeys(inputs.values()))
    cells = from_numbers(values)
    return Column(
        Heading(name), cells, conventions, table.origin, table.row_numbers, inputs=sources
    )


def _work_out(steps: list[Step], inputs: dict[Name, Column]) -> Floats:
    results: list[Floats] = []
    for step in steps:
        if isinstance(step, Name):
            results.append(inputs[step].numbers[0])
        elif isinstance(step, Constant):
            results.append(np.array(float(re.sub("[,_]", "", step.text))))
        elif step == "negate":
            results.append(-results.pop())
        else:
            right = results.pop()
            results.append(_OPERATIONS[step](results.pop(), right))
    return results[0]
