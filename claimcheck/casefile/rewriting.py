"""Changes a casefile's keys in its own text, so that comments, order and layout stay as typed.

A round trip through a YAML library would indent and wrap the whole file afresh. Here only the
characters of a changed value are replaced, one difference at a time.
"""

import json
import math
import re
from itertools import chain
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode

from claimcheck.casefile import spelling
from claimcheck.casefile.yaml_text import parse, plain_spacing
from claimcheck.model.errors import InputError, KeyPath, Problem

_MOST_SPLICES = 500


class _Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def rewrite(text: str, keys: dict[str, Any], name: str) -> str:
    """`text`, changed as little as it takes for it to read as `keys`."""
    newline = "\r\n" if "\r\n" in text else "\n"
    written = plain_spacing(text).removesuffix("\n") + "\n"
    old, lines, misread = parse(text, name)
    if _same(old, keys):
        return text
    if misread:
        raise InputError(*misread)
    keys = _in_their_places(keys, old, lines, ())
    for _ in range(_MOST_SPLICES):
        root = YAML(typ="base", pure=True).compose(written)
        start, end, new = _Editor(written).splice(root, None, old, keys)
        written = written[:start] + new + written[end:]
        try:
            old, _, misread = parse(written, name)
        except InputError:
            break
        if _same(old, keys) and not misread:
            return written.replace("\n", newline)
    cause = "this change cannot be written without disturbing the rest of the file."
    raise InputError(Problem(cause, "Make it in a text editor.", place=name))


def _in_their_places(new: Any, old: Any, lines: dict[KeyPath, int], path: KeyPath) -> Any:
    """A key that was left empty in the file is filled in where it stands."""
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [_in_their_places(new[n], old[n], lines, (*path, n)) for n in range(len(new))]
    if not isinstance(new, dict) or not isinstance(old, dict):
        return new
    names = list(new)
    if any(name not in old and (*path, name) in lines for name in names):
        names.sort(key=lambda name: lines.get((*path, name), math.inf))
    return {n: _in_their_places(new[n], old.get(n), lines, (*path, n)) for n in names}


def _same(one: Any, other: Any) -> bool:
    """Order counts: it says which group a claim is about."""
    return json.dumps(one) == json.dumps(other)


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text

    def splice(self, node: Any, parent: Any, old: Any, new: Any) -> _Splice:
        """What mends the first difference between `old`, which `node` reads as, and `new`."""
        if new and isinstance(node, MappingNode) and isinstance(new, dict) and old:
            return self._mapping(node, old, new)
        if new and isinstance(node, SequenceNode) and isinstance(new, list) and old:
            return self._sequence(node, old, new)
        return self._replace(node, parent, new)

    def _mapping(self, node: Any, old: dict[str, Any], new: dict[str, Any]) -> _Splice:
        entries = {key.value: (key, value) for key, value in node.value}
        for name, item in new.items():
            if name not in entries:
                return self._insert(node, {name: item}, self._follows(name, new, entries))
            if not _same(old.get(name), item):
                return self.splice(entries[name][1], node, old.get(name), item)
        # A key that is out of order is taken out, and comes back in its place on the next pass.
        moved = (name for name, due in zip(old, new, strict=False) if name != due)
        gone = next(chain((name for name in old if name not in new), moved))
        return self._remove(node, list(entries).index(gone))

    @staticmethod
    def _follows(name: str, new: dict[str, Any], entries: dict[str, Any]) -> int:
        """The position that keeps the order of `new`."""
        before = list(new)[: list(new).index(name)]
        return list(entries).index(before[-1]) + 1 if before else 0

    def _sequence(self, node: Any, old: list[Any], new: list[Any]) -> _Splice:
        pairs, shorter = enumerate(zip(old, new, strict=False)), min(len(old), len(new))
        at = next((at for at, (one, other) in pairs if not _same(one, other)), shorter)
        if len(old) > len(new) and (at == len(new) or new[at] in old[at + 1 :]):
            return self._remove(node, at)
        if at == len(old):
            return self._insert(node, new[at : at + 1], at)
        return self.splice(node.value[at], node, old[at], new[at])

    def _replace(self, node: Any, parent: Any, new: Any) -> _Splice:
        start, end = node.start_mark.index, self._end(node)
        if parent is None or parent.flow_style or isinstance(parent, SequenceNode):
            written = spelling.inline(new, in_brackets=bool(parent and parent.flow_style))
            return _Splice(start, end, written if end > start else f" {written}")
        key = next(key for key, value in parent.value if value is node)
        colon = self.text.index(":", key.end_mark.index) + 1
        end = colon if end <= start else end
        first, break_, rest = spelling.after_key(new, key.start_mark.column).partition("\n")
        # Whatever comment followed the old value stays on the key's line.
        line_end = self._line_end(end)
        return _Splice(colon, line_end, first + self.text[end:line_end] + break_ + rest)

    def _insert(self, node: Any, entry: Any, at: int) -> _Splice:
        spans = self._spans(node)
        if node.flow_style:
            written = spelling.inline(entry)[1:-1]
            place = spans[at - 1][1] if at else spans[0][0]
            return _Splice(place, place, f", {written}" if at else f"{written}, ")
        indent = self._column(spans[0][0])
        written = spelling.block(entry, indent)
        if at:
            place = self._line_end(spans[at - 1][1])
            return _Splice(place, place, written)
        return _Splice(spans[0][0], spans[0][0], f"{written.lstrip()}\n{' ' * indent}")

    def _remove(self, node: Any, at: int) -> _Splice:
        spans = self._spans(node)
        start, end = spans[at]
        if node.flow_style:
            if comma := re.compile(r"\s*, *").match(self.text, end):
                return _Splice(start, comma.end())
            return _Splice(len(re.sub(r", *\Z", "", self.text[:start])), end)
        line_start = start - self._column(start)
        if self.text[line_start:start].strip():  # It shares its line with a list's dash.
            following = re.compile(r"\s*").match(self.text, self._line_end(end))
            return _Splice(start, following.end() if following else end)
        return _Splice(line_start, self._line_end(end) + 1)

    def _spans(self, node: Any) -> list[tuple[int, int]]:
        """Where each entry starts and ends, with its key or its dash."""
        if isinstance(node, MappingNode):
            return [(key.start_mark.index, self._entry_end(key, item)) for key, item in node.value]
        spans, cursor = [], node.start_mark.index
        for item in node.value:
            dash = re.compile(r"(?:\s|#.*)*").match(self.text, cursor)
            start = item.start_mark.index if node.flow_style or not dash else dash.end()
            spans.append((start, cursor := self._end(item)))
        return spans

    def _entry_end(self, key: Any, item: Any) -> int:
        if item.start_mark.index == item.end_mark.index:
            return self.text.index(":", key.end_mark.index) + 1
        return self._end(item)

    def _end(self, node: Any) -> int:
        """The parser's own mark for a block lies past the comments that follow it."""
        if isinstance(node, ScalarNode) or node.flow_style:
            start = node.start_mark.index
            return int(start) + len(self.text[start : node.end_mark.index].rstrip())
        last = node.value[-1]
        return self._entry_end(*last) if isinstance(node, MappingNode) else self._end(last)

    def _line_end(self, index: int) -> int:
        return self.text.index("\n", index)

    def _column(self, index: int) -> int:
        return index - self.text.rfind("\n", 0, index) - 1
