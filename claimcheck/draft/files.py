"""Opens a story file, or says why it cannot be read."""

import re
from pathlib import Path

import webencodings

from claimcheck.draft.story import Piece, Story
from claimcheck.model.errors import InputError, Problem

MOST_BYTES = 50 * 2**20
MOST_CHARACTERS = 500_000

_MARKDOWN = (".md", ".markdown", ".mdown", ".mkd")
_SAVE_AS = "Save the story as .docx, Markdown or plain text."
_SHORTEN = "Check the story alone, without pictures or appendices."
_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Word file",
}
_BINARY = re.compile(r"[\x00-\x08]")


def read_story(path: Path, encoding: str = "utf-8") -> Story:
    return story_in(_bytes(path), path, encoding)


def story_in(raw: bytes, path: Path, encoding: str = "utf-8") -> Story:
    """`path` is only the file's name, for its ending and for messages."""
    if len(raw) > MOST_BYTES:
        raise _refusal(path, f"the file is over {MOST_BYTES // 2**20} MB.", _SHORTEN)
    for opening, kind in _OTHER_FORMATS.items():
        if raw.startswith(opening):
            raise _refusal(path, f"this is {kind}, which cannot be checked.", _SAVE_AS)
    if raw.startswith(b"PK\x03\x04") or (raw and path.suffix.lower() == ".docx"):
        story = _word_story(path, raw)
    else:
        story = _text_story(path, _text(path, raw, encoding))
    _limit_length(path, story.text)
    if not any(map(str.isalnum, story.text)):
        raise _refusal(path, "the story has no words in it.", "Check that it is the right file.")
    return story


def _bytes(path: Path) -> bytes:
    if path.is_dir():
        raise _refusal(path, "this is a folder.", "Give the casefile first, then the story's file.")
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise _refusal(path, "there is no such file.", "Check the story's name.") from None
    except OSError as error:
        raise _refusal(path, f"the file cannot be opened: {error.strerror}.", "") from None


def _text(path: Path, raw: bytes, encoding: str) -> str:
    if webencodings.lookup(encoding) is None:
        remedy = "Use a name such as utf-8, windows-1252 or utf-16."
        raise InputError(Problem(f'"{encoding}" is not an encoding.', remedy, place="--encoding"))
    try:
        text: str = webencodings.decode(raw, encoding, errors="strict")[0]
    except UnicodeDecodeError:
        remedy = (
            f"If it is text, name its encoding, as in --encoding windows-1252. If not: {_SAVE_AS}"
        )
        raise _refusal(path, f"the file is not {encoding} text.", remedy) from None
    if _BINARY.search(text):
        raise _refusal(path, "the file is not text.", _SAVE_AS)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _text_story(path: Path, text: str) -> Story:
    if path.suffix.lower() not in _MARKDOWN:
        return Story.of([Piece(text, 0)], text)
    from claimcheck.draft.markdown import markdown_prose

    _limit_length(path, text)
    return Story.of(markdown_prose(text), text)


def _word_story(path: Path, raw: bytes) -> Story:
    from claimcheck.draft import word

    try:
        return Story.of(word.word_prose(raw))
    except word.TooLargeError:
        raise _refusal(path, "the file unpacks to far more than a story.", _SHORTEN) from None
    except word.NotWordError:
        raise _refusal(path, "this is not a Word file, or it is damaged.", _SAVE_AS) from None


def _limit_length(path: Path, text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise _refusal(path, f"the story is over {MOST_CHARACTERS:,} characters long.", _SHORTEN)


def _refusal(path: Path, cause: str, remedy: str) -> InputError:
    return InputError(Problem(cause, remedy, place=str(path)))
