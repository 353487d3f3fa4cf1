"""The three-way merge: a pure function of the base, the user's text and the new text. Start at `files.merge`."""
