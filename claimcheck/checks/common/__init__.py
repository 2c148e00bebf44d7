"""What every kind of check shares: its contract, its outcome and its usual charts."""
