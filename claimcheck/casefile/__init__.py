"""Reads and validates a casefile, reporting every mistake at once with its line."""

from claimcheck.casefile.document import Document, from_dict, from_path
from claimcheck.casefile.validation import Casefile, validate

__all__ = ["Casefile", "Document", "from_dict", "from_path", "validate"]
