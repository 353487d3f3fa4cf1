"""The one error that users are meant to see."""

from collections.abc import Iterable


class AgentteamError(Exception):
    """Something that the user can put right. The command line prints it and exits 2."""

    def __init__(
        self, cause: str, *, path: str | None = None, line: int | None = None, hint: str = ""
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.path = path
        self.line = line
        self.hint = hint

    def __str__(self) -> str:
        """Return the message as `path:line: cause. Hint`, without the parts that are missing."""
        message = self.cause
        if self.path and self.line:
            message = f"{self.path}:{self.line}: {message}"
        elif self.path:
            message = f"{self.path}: {message}"
        if self.hint:
            message += f". {self.hint}"
        return message


def closest(word: str, known: Iterable[str]) -> str | None:
    """Return the known name that `word` is likeliest a typo of, or None if none is near."""
    from difflib import get_close_matches

    by_lower_case = {name.lower(): name for name in known}
    matches = get_close_matches(word.lower(), by_lower_case, n=1)
    if not matches:
        return None
    return by_lower_case[matches[0]]


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return the hint for an unknown name: the likeliest one, or else all of them."""
    names = list(known)
    if match := closest(word, names):
        return f"Did you mean '{match}'?"
    return f"Choose from: {', '.join(names)}."
