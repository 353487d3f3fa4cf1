"""The commands that a maintainer would run: collect candidates, look inside them, rank them."""
