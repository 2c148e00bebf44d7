"""`claimcheck sign-off` and `claimcheck seal`."""

from pathlib import Path
from typing import Annotated

import typer

from claimcheck.cli.options import Case, Templates
from claimcheck.cli.terminal import progress, show
from claimcheck.model.errors import InputError, PdfUnavailableError, Problem


def sign_off(
    case: Case,
    by: Annotated[str, typer.Option(metavar="NAME", help="The editor.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for the record.")],
    rating: Annotated[str | None, typer.Option(metavar="WORD", help="Another rating.")] = None,
    action: Annotated[str | None, typer.Option(metavar="WORD", help="Another action.")] = None,
    fingerprint: Annotated[
        str | None, typer.Option(metavar="HASH", help="That of the memo you read: sign only that.")
    ] = None,
    templates: Templates = None,
) -> None:
    """Record an editor's sign-off or override. It lapses if the case changes."""
    from claimcheck.archive import signing_off

    memo = signing_off.sign_off(
        case,
        by=by,
        reason=reason,
        rating=rating,
        action=action,
        fingerprint=fingerprint,
        templates=templates,
    )
    decision = memo.results.sign_off
    assert decision is not None
    verb = "Overrode" if decision.overrides else "Signed off"
    outcome = f"{memo.desk.say(f'action.{decision.action}').lower()}, rated {decision.rating}"
    show(f"{verb} fingerprint {memo.results.provenance.fingerprint}: {outcome}.")
    show("Run or seal the case to show it in the memo.")


def seal(
    case: Case,
    archive: Annotated[Path, typer.Option(metavar="DIR", help="The desk's archive.")],
    reason: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Why this replaces the last version.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Its name there. Default: its folder's.")
    ] = None,
    key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An SSH key to sign with.")
    ] = None,
    templates: Templates = None,
) -> None:
    """Seal a case, its data and its memo in the archive."""
    from claimcheck.archive import sealing

    try:
        with progress() as step:
            done = sealing.seal(
                case, archive, name=name, reason=reason, key=key, templates=templates, progress=step
            )
    except PdfUnavailableError as error:
        raise InputError(Problem(str(error))) from None
    results = done.memo.results
    show(f"{'Sealed' if done.is_new else 'Already sealed'} as {done.bag}", bold=True)
    fingerprint = results.provenance.fingerprint
    show(f"Version {done.version}, rated {results.rating}, fingerprint {fingerprint}")
    if done.replaces and not done.replaces.stated:
        show(f"It replaces version {done.replaces.version}. {done.replaces.reason}")
    if results.sign_off and results.sign_off.lapsed:
        show(f"The decision by {results.sign_off.by} has lapsed. {results.sign_off.lapsed}")
