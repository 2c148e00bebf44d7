"""The prose of a Markdown story, without its code, addresses and markup."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from claimcheck.draft.story import CELL_BREAK, PARAGRAPH_BREAK, Piece

_HTML_PARTS = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|pre|code)\b.*?(?:</\1>|\Z)|<[^<>]*>|(?P<prose>[^<]+)",
    re.DOTALL | re.IGNORECASE,
)
_LINK_TAIL = re.compile(r"[*_~]*\](?:\((?:[^()\n]|\([^()\n]*\))*\)|\[[^\]\n]*\])?")
_REACH = 2000


class _Cursor:
    """Follows the parser through the source, since inline tokens do not record their place."""

    def __init__(self, source: str) -> None:
        self.source, self.at = source, 0

    def pass_over(self, text: str) -> int:
        """Where `text` next stands; the present place if the parser has rewritten it."""
        found = self.source.find(text, self.at, self.at + len(text) + _REACH)
        if found < 0:
            return self.at
        self.at = found + len(text)
        return found

    def pass_link_tail(self) -> None:
        if tail := _LINK_TAIL.match(self.source, self.at, self.at + _REACH):
            self.at = tail.end()


def markdown_prose(source: str) -> Iterator[Piece]:
    # Unjoined, an escape or entity stays a token of its own, with its source text.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("text_join")
    lines = [0, *(end.end() for end in re.finditer("\n", source))]
    cursor = _Cursor(source)
    for token in parser.parse(source):
        if token.map:
            cursor.at = max(cursor.at, lines[token.map[0]])
        if token.type == "inline":
            yield from _inline(token.children or [], cursor)
        elif token.type == "html_block":
            for part in _HTML_PARTS.finditer(token.content):
                if part["prose"] and part["prose"].strip():
                    yield Piece(part["prose"], cursor.pass_over(part["prose"]))
        if token.type in ("th_close", "td_close"):
            yield Piece(CELL_BREAK, cursor.at)
        elif token.type in ("paragraph_close", "heading_close", "tr_close", "html_block"):
            yield Piece(PARAGRAPH_BREAK, cursor.at)


def _inline(tokens: list[Token], cursor: _Cursor) -> Iterator[Piece]:
    hidden = 0
    for token in tokens:
        if token.type in ("text", "text_special"):
            origin = cursor.pass_over(token.markup or token.content)
            if not hidden:
                yield Piece(token.content, origin)
        elif token.type in ("softbreak", "hardbreak"):
            yield Piece(" ", cursor.pass_over("\n"))
        elif token.type in ("code_inline", "html_inline", "image"):
            cursor.pass_over(token.content)
        # Struck-out words have been cut, and an autolink's text is its address.
        if token.tag == "s" or token.markup == "autolink":
            hidden += token.nesting
        elif token.type in ("link_close", "image"):
            cursor.pass_link_tail()
