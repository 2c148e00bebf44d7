"""Parses YAML with every scalar kept as text, and catches what YAML would silently misread."""

import re
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from claimcheck.model.errors import InputError, KeyPath, Problem

_DEEPEST = 20
_QUOTE = "Put the whole value in 'single quotes'."
NULLS = ("", "~", "null", "Null", "NULL")
# Prose that may be cut short at a "#": anything else is followed by an ordinary comment.
_PROSE_KEYS = ("claim", "text", "title", "note", "reply", "label", "source", "by", "test")


def plain_spacing(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text)
    # Text copied from a web page has no-break spaces where YAML needs plain ones.
    return re.sub(r"(?m)(?:^|(?<=[:-]))[ \u00a0]+", lambda found: " " * len(found[0]), text)


def parse(text: str, name: str) -> tuple[dict[str, Any], dict[KeyPath, int], tuple[Problem, ...]]:
    """The keys, the line of each, and the mistakes that did not stop the reading."""
    text = plain_spacing(text)
    reader = _Reader(text, name)
    try:
        keys = reader.document()
    except MarkedYAMLError as error:
        raise InputError(*reader.problems, _explain(error, text.split("\n"), name)) from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        remedy = "Delete it, or save the file again as plain UTF-8 text."
        problem = Problem("there is a control character here.", remedy, (), f"{name}, line {line}")
        raise InputError(problem) from None
    if not isinstance(keys, dict):
        remedy = 'It needs "claim:" and "checks:". `claimcheck new` writes one to start from.'
        raise InputError(Problem("this is not a casefile.", remedy, place=name))
    return keys, reader.lines, tuple(reader.problems)


class _Reader:
    """Builds the nested text from the parser's events, so that nothing is ever expanded."""

    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self.events = YAML(typ="base", pure=True).parse(text)
        self.lines: dict[KeyPath, int] = {}
        self.problems: list[Problem] = []

    def document(self) -> Any:
        documents: list[Any] = []
        for event in self.events:
            if isinstance(event, events.DocumentStartEvent):
                if (keys := self.node(next(self.events), ())) and documents:
                    self.stop(event, "a second document starts here.", 'Remove the "---".')
                documents += [keys] if keys else []
        return documents[0] if documents else None

    def node(self, event: Any, path: KeyPath) -> Any:
        self.lines.setdefault(path, event.start_mark.line + 1)
        if isinstance(event, events.AliasEvent) or event.anchor or event.ctag:
            cause = "a value may not start with &, * or !, which YAML takes for an alias or tag."
            self.stop(event, cause, _QUOTE)
        if len(path) > _DEEPEST:
            self.stop(event, "the keys are nested too deeply.", "Check the brackets.")
        if isinstance(event, events.ScalarEvent):
            return self.scalar(event, path)
        if isinstance(event, events.SequenceStartEvent):
            items: list[Any] = []
            while not isinstance(item := next(self.events), events.SequenceEndEvent):
                value = self.node(item, (*path, len(items)))
                items.append("" if value is None else value)
            return items
        return self.mapping(path, in_braces=bool(event.flow_style))

    def mapping(self, path: KeyPath, *, in_braces: bool) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        while not isinstance(event := next(self.events), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent):
                self.stop(event, "a key must be plain text.", _QUOTE)
            key, here = event.value, (*path, event.value)
            if here in self.lines:
                cause = f'"{key}" is given twice; it is also on line {self.lines[here]}.'
                self.note(event, cause, "Keep one.")
            self.lines[here] = event.start_mark.line + 1
            value = self.node(next(self.events), here)
            if value is not None:
                keys[key] = value
            elif in_braces and not re.match(r"\s*:", self.text[event.end_mark.index :][:9]):
                self.note(event, f'a comma cut "{key}" off from the value before it.', _QUOTE)
            elif "where" in path or "exclude" in path:
                self.note(event, f'"{key}" has no value to look for.', "Give one, in quotes.")
        return keys

    def scalar(self, event: Any, path: KeyPath) -> str | None:
        start, end = event.start_mark.index, event.end_mark.index
        typed, after = self.text[start:end], self.text[end : end + 200].split("\n")[0]
        if event.style == ">" and re.match(r">\s*\d", typed):
            self.note(event, 'YAML drops a value that starts with ">".', _QUOTE)
        elif event.style == '"' and re.search(r"(?<!\\)\\[abefnrtv0]", typed) and "csv" not in path:
            if path[-1:] == ("file",) or re.match(r'"[A-Za-z]:\\', typed):
                self.note(event, "a backslash inside double quotes changes the text.", _QUOTE)
        elif not event.style:
            prose = bool(path) and path[-1] in _PROSE_KEYS
            if re.match(r" #\d" if not prose else r" #\w|\s+#\d", after):
                self.note(event, f'YAML drops "{after.strip()}" as a comment.', _QUOTE)
            elif re.search(r"(?<![\d.])\d{1,3}$", typed) and re.match(r",\d{3}(?!\d)", after):
                remedy = "Put the number in quotes, or a space after the comma if they are two."
                self.note(event, f'the comma splits "{typed}{after[:4]}" in two.', remedy)
            if event.value in NULLS:
                return None
        return str(event.value)

    def note(self, event: Any, cause: str, remedy: str) -> None:
        place = f"{self.name}, line {event.start_mark.line + 1}"
        if not any(problem.place == place for problem in self.problems):
            self.problems.append(Problem(cause, remedy, place=place))

    def stop(self, event: Any, cause: str, remedy: str) -> None:
        self.note(event, cause, remedy)
        raise InputError(*self.problems)


def _explain(error: MarkedYAMLError, lines: list[str], name: str) -> Problem:
    said, context = str(error.problem), str(error.context)
    mark = error.problem_mark
    if "flow" in context or "quoted scalar" in context or "simple key" in context:
        mark = error.context_mark
    line = lines[min(mark.line, len(lines) - 1)]
    if "\t" in line and ("'\\t'" in said or line.lstrip(" ").startswith("\t")):
        cause, remedy = "there is a tab here.", "Use spaces instead."
    elif line.startswith("```"):
        cause, remedy = "this is a Markdown code fence.", "Delete it, and the one at the end."
    elif "mapping values" in said and line.count(": ") + line.endswith(":") > 1:
        cause, remedy = "the value has a colon in it, which YAML takes for a key.", _QUOTE
    elif re.search(r"[:\[,]\s*[-*:?]+\s*([\],]|$)", line):
        cause, remedy = "YAML does not take a lone sign for a value.", "Put it in 'single quotes'."
    elif "escape" in said or "block scalar" in context or "cannot start any token" in said:
        cause, remedy = "the value has a character that YAML treats specially.", _QUOTE
    elif "flow" in context:
        cause, remedy = "a bracket here is not closed, or holds a stray sign.", "Check its commas."
    elif "quoted scalar" in context:
        cause, remedy = "a quotation mark here is not closed.", "Close it."
    elif re.search(r""":\s+(["']).*\1\s*[^\s#]""", line):
        cause, remedy = "the value goes on after its closing quotation mark.", _QUOTE
    else:
        cause = f"this line does not fit with those around it ({said})."
        remedy = 'Line it up with the keys beside it, and write each as "key: value".'
    return Problem(cause, remedy, place=f"{name}, line {mark.line + 1}")
