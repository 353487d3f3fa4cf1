"""Where libraries come from, and the copies of them that a repository keeps.

Only `git.py` uses the network, and only for `--library`, `--upgrade` and `--upstream`.
"""
