"""The kinds of check. Each lives in a module of its own name, and is listed here."""

from typing import Any

from claimcheck.checks.common.check import Check
from claimcheck.checks.compare import Compare
from claimcheck.checks.rates import Rates

KINDS: dict[str, type[Check[Any]]] = {"compare": Compare, "rates": Rates}
