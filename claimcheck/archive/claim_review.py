"""A check as schema.org ClaimReview, the JSON-LD by which search engines know a fact check."""

import datetime
import re
from dataclasses import dataclass
from typing import Any

from claimcheck.model.case import Claim
from claimcheck.model.remarks import Rating

# How far the evidence supports the claim as it was made. Nothing gets 4, since an overstated
# accusation must not be shown as mostly true.
_SUPPORT = {"contradicted": 1, "unproven": 2, "fragile": 3, "overstated": 3, "holds": 5}


@dataclass(frozen=True)
class Imprint:
    """Who publishes the check, where and when."""

    publisher: str = ""
    url: str = ""
    day: str = ""
    claimant_is_person: bool = False


def claim_review(shown: dict[str, Any], rating: Rating, imprint: Imprint) -> dict[str, Any]:
    """From what readers are shown. What is not known is left out."""
    claim, wording = Claim(**shown["claim"]), shown["wording"]
    claimant = "Person" if imprint.claimant_is_person else "Organization"
    return _known(
        "ClaimReview",
        name=shown["title"],
        url=imprint.url,
        datePublished=imprint.day,
        author=imprint.publisher and _known("Organization", name=imprint.publisher),
        claimReviewed=claim.text,
        itemReviewed=_known(
            "Claim",
            text=claim.text,
            author=claim.by and _known(claimant, name=claim.by),
            datePublished=_day(claim.date or ""),
            appearance=is_address(claim.url or "") and _known("CreativeWork", url=claim.url),
        ),
        reviewRating=_known(
            "Rating",
            alternateName=rating.capitalize(),
            ratingValue=_SUPPORT[rating],
            worstRating=min(_SUPPORT.values()),
            bestRating=max(_SUPPORT.values()),
            ratingExplanation=f"{wording['sentence']} {wording['caveat']}".strip(),
        ),
    ) | {"@context": "https://schema.org"}


def is_address(text: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", text, re.IGNORECASE))


def _known(schema: str, /, **properties: Any) -> dict[str, Any]:
    return {"@type": schema} | {key: value for key, value in properties.items() if value}


def _day(typed: str) -> str:
    try:
        return datetime.date.fromisoformat(typed).isoformat()
    except ValueError:
        return ""
