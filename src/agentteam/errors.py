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
        place = f"{self.path}:{self.line}" if self.path and self.line else self.path
        message = f"{place}: {self.cause}" if place else self.cause
        return f"{message}. {self.hint}" if self.hint else message


def closest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_lower_case = {name.lower(): name for name in known}
    matches = get_close_matches(word.lower(), by_lower_case, n=1)
    return by_lower_case[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The hint for an unknown name: the likeliest one, or else all of them."""
    names = list(known)
    match = closest(word, names)
    return f"Did you mean '{match}'?" if match else f"Choose from: {', '.join(names)}."
