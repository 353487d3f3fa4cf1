"""Putting the files back as a run found them. It never writes to git's index, refs or objects.

`originals` works out what each file held, `plan` compares that with the disk and applies it, and
`saved` keeps what is replaced.
"""
