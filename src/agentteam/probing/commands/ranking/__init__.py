"""Choosing among the candidates: objections rule some out, points order the rest, and filters
thin out the winners of the folders.

Each of the three is a table of named rules. tests/probing/commands/test_ranking.py needs a case
for every rule, which that rule alone decides.
"""
