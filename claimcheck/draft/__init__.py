"""Checks a story file against a casefile, and shows what was found."""

from claimcheck.draft.report import Report, check_story

__all__ = ["Report", "check_story"]
