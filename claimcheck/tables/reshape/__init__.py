"""The keys that change a table's rows and columns."""
