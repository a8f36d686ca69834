"""Whether a hyphen at the end of a printed line belongs to the word."""

import re
from collections import Counter

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
ALWAYS_HYPHENATED = re.compile(
    r"(?:self|half|ill|well)-(?!ness|ish|less|ed|ing|u|e).*|(?:twen|thir|for|fif|six|seven|eigh|nine)ty-.*|.*-.*-.*"
)
LONGEST_WORD = 60


class Hyphens:
    """The book's own spelling elsewhere decides."""

    def __init__(self, text: str) -> None:
        self._uses = Counter(WORD.findall(text.lower()))

    def joined(self, line: str, following: str) -> str:
        """The line as it stands before the next, if it ends in a hyphen after a letter."""
        head = WORD.findall(line[-LONGEST_WORD:])[-1]
        tail = WORD.match(following.lstrip())
        if tail is None or (tail[0][0].isupper() and not head.isupper()):
            return line
        apart = f"{head}-{tail[0]}".lower()
        together = f"{head}{tail[0]}".lower()
        if self._uses[apart] != self._uses[together]:
            return line if self._uses[apart] > self._uses[together] else line[:-1]
        return line if ALWAYS_HYPHENATED.fullmatch(apart) else line[:-1]
