"""Arrays in, numbers out. Nothing here knows about casefiles or sentences."""
