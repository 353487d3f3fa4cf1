"""Telling a project's own rule from advice that would hold in any project."""

import re

# "Add tests for your changes" and its many spellings need no other words than these.
_ANY_PROJECT_WORDS = """
    a accompanied accompany accordingly add added adding additions adequate all almost also always
    an and any applicable appropriate appropriately are as be bug bugs bugfixes by change changed
    changes clean clear code come commit commits contributions corresponding cover coverage covered
    docs document documentation documented don't do ensure every existing feature features fix fixes
    follow for forget functionality good have if in include included includes introduce is it keep
    lines make modified modify must necessary need needed needs new not of or pass please possible
    pr prs proper pull readable related relevant request requests require required should so style
    submit suitable sure test tested tests that the they to unit up update updated warrant well when
    where whenever with write written you your
    automated checks formatting passed passing provide provided
    according already haven't integration secrets credentials never
    delete logic reason remove unnecessarily valid without
"""
_WORD = re.compile(r"[\w`']+")


def is_truism(sentence: str) -> bool:
    """Whether the sentence has no word that is particular to a project."""
    return set(_ANY_PROJECT_WORDS.split()).issuperset(_WORD.findall(sentence.lower()))
