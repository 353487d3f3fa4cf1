"""The three-way merge, a pure function of three texts. Start reading at `files.merge`.

The three have the same names everywhere: `base` is what was last generated, `mine` is the user's
file, and `new` is what is generated now.
"""
