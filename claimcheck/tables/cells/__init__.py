"""What a cell says: a number, a date, a label or a marker."""
