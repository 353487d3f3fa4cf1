"""Finding the commands with which a repository is tested, checked and built.

`sources` collects candidates, `tracing` follows each down to the tools that do the work, and
`ranking` picks the best. `probe` makes facts of the winners. What a tool does is not known here:
the catalogue in `agentteam.commands` says that.
"""
