"""Reads English against the evidence: a whole story, or the claim's own sentence."""

from claimcheck.language.reading import read_claim, review

__all__ = ["read_claim", "review"]
