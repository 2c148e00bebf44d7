"""From a check's request to its rows."""
