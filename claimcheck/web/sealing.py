"""The last step's dealings with the desk's archive: signing off and sealing."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from claimcheck.archive.sealing import seal
from claimcheck.archive.signing_off import sign_off
from claimcheck.model.errors import InputError, Problem
from claimcheck.web.bench import bench
from claimcheck.web.case import OpenCase

Typed = Mapping[str, str]


def _sign_off(case: OpenCase, typed: Typed) -> str:
    if empty := [name for name in ("editor", "why") if not typed.get(name, "").strip()]:
        raise InputError(*(Problem(case.words(f"needs.{name}")) for name in empty))
    sign_off(
        case.folder,
        by=typed["editor"],
        reason=typed["why"],
        rating=typed.get("rating") or None,
        action=typed.get("decision") or None,
        fingerprint=typed.get("fingerprint", ""),
        templates=case.words.desk.folder,
    )
    return case.words("done.signed")


def _seal(case: OpenCase, typed: Typed) -> str:
    name, reason = (typed.get(key, "").strip() or None for key in ("sealed_as", "correction"))
    try:
        sealed = seal(
            case.folder, bench().archive, name=name, reason=reason, templates=case.words.desk.folder
        )
    except InputError as error:
        raise InputError(*(_for_the_form(problem, case) for problem in error.problems)) from None
    return case.words("done.sealed", name=sealed.name, version=sealed.version, new=sealed.is_new)


def _for_the_form(problem: Problem, case: OpenCase) -> Problem:
    """The archive's remedies name the command's options, which are boxes here."""
    remedy = problem.remedy
    for option in ("reason", "name"):
        remedy = remedy.replace(f"--{option}", case.words(f"option.{option}"))
    return replace(problem, remedy=remedy)


DEEDS: dict[str, Callable[[OpenCase, Typed], str]] = {"sign": _sign_off, "seal": _seal}
"""Each gives the words that say what was done."""
