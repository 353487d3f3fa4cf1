"""The topics that a draft has lines about, one module each."""
