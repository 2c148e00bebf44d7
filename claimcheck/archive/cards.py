"""What the index keeps about one sealed version."""

from pathlib import Path

from claimcheck.archive import layout
from claimcheck.archive.records import read_results, read_seal


def card(archive: Path, bag: str) -> tuple[dict[str, str | int], str, str]:
    """The fields that a search shows, the hashes that find it, and its further words."""
    seal, results = read_seal(archive / bag), read_results(archive / bag / layout.RESULTS)
    claim, wording, provenance = results.claim, results.wording, results.provenance
    name, _, version = bag.rpartition("/v")
    reason = seal.replaces.reason if seal.replaces else ""
    shown: dict[str, str | int] = {
        "bag": bag,
        "name": name,
        "version": int(version),
        "sealed": seal.sealed,
        "title": results.title or "",
        "claim": claim.text,
        "claimant": claim.by or "",
        "claimed": claim.date or "",
        "rating": results.rating,
        "kinds": " ".join(dict.fromkeys(finding.kind for finding in results.findings)),
        "fingerprint": provenance.fingerprint,
        "sentence": wording.sentence,
        "reason": reason,
    }
    words = [name, reason, wording.headline, wording.sentence, *claim.names]
    words += [finding.phrasing.question for finding in results.findings]
    words += [hypothesis.text for hypothesis in results.hypotheses if not hypothesis.automatic]
    words += [f"{item.text} {item.source}" for item in results.matrix.items]
    words += [f"{source.file or ''} {source.source or ''}" for source in results.data]
    words += [reply.party for reply in results.replies]
    words += [results.sign_off.by, results.sign_off.reason] if results.sign_off else []
    hashes = " ".join(("", provenance.fingerprint, *provenance.inputs.values()))
    return shown, hashes, "\n".join(words)
