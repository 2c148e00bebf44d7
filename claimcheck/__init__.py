"""Turns a claim and its data into a memo that says what a newsroom may print."""
