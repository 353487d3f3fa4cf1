"""From a team to the files that each coding client reads."""
