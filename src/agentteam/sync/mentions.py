"""Whether a generated text mentions the value of a fact."""

import re

_CODE_SPAN = re.compile(r"`([^`\n]+)`")
_LEADING_CD = re.compile(r"^cd .+? && ")


class Mentions:
    """What a text mentions, as a whole code span or as whole words of prose.

    So the span `npm test` does not mention npm.
    """

    def __init__(self, text: str) -> None:
        self.spans = set()
        for span in _CODE_SPAN.findall(text):
            self.spans.add(span)
            self.spans.add(_LEADING_CD.sub("", span))
        self.prose = _prose_words(text)

    def __contains__(self, value: str) -> bool:
        if value in self.spans:
            return True
        words = _prose_words(value)
        return bool(words.strip()) and words in self.prose


def _prose_words(text: str) -> str:
    """Return the words outside code spans, with one space on each side of each."""
    words = re.findall(r"[\w/-]+", _CODE_SPAN.sub(" ", text))
    return f" {' '.join(words)} "
