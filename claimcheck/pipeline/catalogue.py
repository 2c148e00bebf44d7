"""The kinds of check, described from their own fields and sentences."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from claimcheck.casefile.editing import get, listed
from claimcheck.casefile.yaml_text import parse
from claimcheck.checks import KINDS
from claimcheck.model.base import keyword
from claimcheck.model.check_spec import CheckSpec
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.pipeline.fields import keys_of
from claimcheck.render.desk import desk_in


@dataclass(frozen=True)
class Entry:
    name: str
    topic: str
    answers: str
    claims: str
    own_keys: dict[str, str]
    common_keys: dict[str, str]
    quantities: tuple[str, ...]
    methods: tuple[str, ...]
    rivals: tuple[str, ...]
    example: str

    @cached_property
    def _example_keys(self) -> dict[str, Any]:
        return parse(self.example, self.name)[0]

    @property
    def example_check(self) -> dict[str, Any]:
        return dict(get(self._example_keys, ("checks", 0)))

    @property
    def takes_table(self) -> bool:
        return any(key.names for key in keys_of(KINDS[self.name]).values())

    @property
    def usual_tables(self) -> int:
        return len(listed(self._example_keys.get("data")))


@cache
def entry(typed: str) -> Entry:
    if (name := keyword(typed)) not in KINDS:
        raise InputError(
            Problem(f'There is no kind of check called "{typed}".', suggest(typed, KINDS))
        )
    kind, desk = KINDS[name], desk_in(None)
    keys = {field.alias or key: field.description or "" for key, field in kind.model_fields.items()}
    return Entry(
        name=name,
        topic=desk.say(f"{name}.topic"),
        answers=desk.say(f"{name}.answers"),
        claims=desk.say(f"{name}.claims"),
        own_keys={key: text for key, text in keys.items() if key not in CheckSpec.model_fields},
        common_keys={key: text for key, text in keys.items() if key in CheckSpec.model_fields},
        quantities=kind.quantity_names,
        methods=kind.methods,
        rivals=kind.rival_ids,
        example=desk.verbatim(f"{name}.example"),
    )


def catalogue() -> list[Entry]:
    """Topic by topic."""
    return sorted(map(entry, KINDS), key=lambda found: found.topic)
