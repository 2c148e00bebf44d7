"""The frozen records that pass between stages, and the one error type for bad input."""
