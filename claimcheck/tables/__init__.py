"""Reads a casefile's tables, and says what is wrong with them."""

from claimcheck.tables.shelf import Shelf

__all__ = ["Shelf"]
