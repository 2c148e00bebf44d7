"""A desk's templates: its sentences, pages, stylesheet, logo and house rules.

Templates run in Jinja's immutable sandbox and are given plain data only, since the sandbox would
still let one call a method such as an array's `tofile`.
"""

import base64
import inspect
import re
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import jinja2
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from claimcheck import __version__
from claimcheck.model.bundled import bundled
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.model.rules import Rules
from claimcheck.render import grammar, labels, numbers
from claimcheck.render.house_rules import load_rules, read_text
from claimcheck.render.sentences import Sentences

_SETTINGS = ("house-rules.toml", "sentences.toml")
_LOGOS = {"logo.svg": "image/svg+xml", "logo.png": "image/png", "logo.jpg": "image/jpeg"}


class Desk:
    """The built-in templates, with those in `folder` laid over them.

    `rules` are a stored memo's house rules, which apply whatever the desk's have since become.
    """

    def __init__(self, folder: Path | None = None, rules: Rules | None = None) -> None:
        if folder is not None and not folder.is_dir():
            remedy = "Give --templates the folder that holds the desk's files."
            raise InputError(Problem("there is no such folder.", remedy, place=str(folder)))
        for path in folder.glob("*.*ml") if folder else ():
            if path.suffix in (".toml", ".yaml", ".yml") and path.name not in _SETTINGS:
                cause = "no settings are read from a file of this name."
                raise InputError(Problem(cause, suggest(path.name, _SETTINGS), place=str(path)))
        self.folder = folder
        self.rules = rules or load_rules(folder)
        self._sentences = Sentences(folder)
        self._found = cache(self._find)
        self._lines = _environment(jinja2.FunctionLoader(self._sentences.text), autoescape=False)
        built_in = jinja2.FileSystemLoader(bundled("templates"))
        loaders: list[jinja2.BaseLoader] = [built_in, jinja2.PrefixLoader({"base": built_in})]
        if folder is not None:
            loaders.insert(0, jinja2.FileSystemLoader(folder, encoding="utf-8-sig"))
        self._pages = _environment(jinja2.ChoiceLoader(loaders), autoescape=True)
        self._pages.globals["say"] = _Sayer(self)

    def say(self, key: str, /, **values: Any) -> str:
        """The sentence kept under `key`, filled in. With a `kind`, in that kind's own words."""
        kind = values.get("kind", "")
        key, text, names = self._found(key, kind)
        if names:
            usual = self._found("noun", kind)[1]
            values.setdefault("noun", values.get("terms", {}).get("noun", usual))
            wanted = values if "include" in names else names.intersection(values)
            used = {name: _plain(values[name]) for name in wanted}
            try:
                text = self._lines.get_template(key).render(used)
            except Exception as error:
                if key not in self._sentences.own:
                    raise
                remedy = f"It can use: {', '.join(sorted(values)) or 'no values'}."
                cause = f'the sentence "{key}" fails: {error}.'
                place = f"{self.folder}/sentences.toml"
                raise InputError(Problem(cause, remedy, place=place)) from None
        return " ".join(text.split())

    def _find(self, key: str, kind: str) -> tuple[str, str, frozenset[str]]:
        """A sentence's own key, its text, and the names of any values that it could use."""
        key = self._sentences.find(key, kind)
        text = self.verbatim(key)
        return key, text, frozenset(("style", *re.findall(r"\w+", text)) if "{" in text else ())

    def verbatim(self, key: str) -> str:
        """A text that is kept as it stands, such as an example."""
        if (text := self._sentences.text(key)) is None:
            raise KeyError(key)
        return text

    def page(self, template: str, /, **values: Any) -> str:
        """An HTML page, in which every value is escaped."""
        try:
            return self._pages.get_template(template).render(_plain(values))
        except Exception as error:
            if self.folder is None or isinstance(error, InputError):
                raise
            line = f", line {error.lineno}" if isinstance(error, jinja2.TemplateSyntaxError) else ""
            place = f"{self.folder / (getattr(error, 'name', None) or template)}{line}"
            remedy = "Compare it with the built-in template of that name."
            raise InputError(
                Problem(f"the template fails: {error}.", remedy, place=place)
            ) from None

    def stylesheet(self, name: str) -> str:
        """A built-in stylesheet, followed by the desk's own of that name."""
        paths = [folder / name for folder in (bundled("templates"), self.folder) if folder]
        return "\n".join(read_text(path) for path in paths if path.exists()).replace("</", r"<\/")

    @cached_property
    def chart_style(self) -> str | None:
        """The desk's matplotlib style file, if it has one."""
        path = self.folder / "charts.mplstyle" if self.folder else None
        return str(path) if path and path.exists() else None

    @cached_property
    def logo(self) -> str | None:
        """The desk's logo as a data URI."""
        for name, media_type in _LOGOS.items():
            if self.folder and (self.folder / name).is_file():
                return data_uri((self.folder / name).read_bytes(), media_type)
        return None


@cache
def _built_in_desk() -> Desk:
    return Desk()


def desk_in(folder: Path | None) -> Desk:
    """A desk's own files are read afresh each time, since it may be editing them."""
    return Desk(folder) if folder else _built_in_desk()


class _Sayer:
    """Lets a page call `say` without reaching the desk behind it."""

    def __init__(self, desk: Desk) -> None:
        self._say = desk.say

    def __call__(self, key: str, /, **values: Any) -> str:
        return self._say(key, **values)


def data_uri(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def _plain(value: Any) -> Any:
    if value is None or type(value) in (str, float, int, bool):
        return value
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return str(value) if isinstance(value, str) else bool(value)


def _styled(method: Callable[..., str]) -> Callable[..., str]:
    @jinja2.pass_context
    def write(context: Context, *values: float) -> str:
        return method(numbers.Style(**context.get("style", {})), *values)

    return write


def _environment(loader: jinja2.BaseLoader, *, autoescape: bool) -> jinja2.Environment:
    environment = ImmutableSandboxedEnvironment(
        loader=loader,
        autoescape=autoescape,
        undefined=jinja2.StrictUndefined,
        trim_blocks=autoescape,
        lstrip_blocks=autoescape,
        cache_size=-1,
        # Compiling a memo's few hundred sentences takes longer than its statistics.
        bytecode_cache=jinja2.FileSystemBytecodeCache(pattern=f"claimcheck-{__version__}-%s.cache"),
    )
    # Every public function of these modules is a filter, and so is each method of Style.
    for name, function in (
        vars(numbers) | vars(grammar) | vars(labels) | vars(numbers.Style)
    ).items():
        if inspect.isfunction(function) and name[0] != "_" and "claimcheck" in function.__module__:
            is_method = name in vars(numbers.Style)
            environment.filters[name] = _styled(function) if is_method else function
    return environment
