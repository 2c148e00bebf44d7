"""Rows that are made of other rows, and must not be added in with them."""
