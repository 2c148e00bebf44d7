"""The desk's archive: sign off a case, seal it, find it, prove it again and publish it."""
