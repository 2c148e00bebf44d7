"""The kinds of check. Each is a module here, whose class has its name: `before_after.BeforeAfter`.

A kind is imported when first used, since a run needs only one or two of them.
"""

import pkgutil
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from claimcheck.checks.common.check import Check


class _Kinds(Mapping[str, type[Check[Any]]]):
    def __init__(self) -> None:
        self._names = [m.name for m in pkgutil.iter_modules(__path__) if m.name != "common"]

    def __getitem__(self, name: str) -> type[Check[Any]]:
        if name not in self._names:
            raise KeyError(name)
        module = import_module(f"{__name__}.{name}")
        kind: type[Check[Any]] = getattr(module, name.title().replace("_", ""))
        return kind

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


KINDS: Mapping[str, type[Check[Any]]] = _Kinds()
