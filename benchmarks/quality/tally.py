"""Shares of cases that came out right, and finding a gold quote in a book."""

import re
import unicodedata
from collections import Counter

from core.base.book import Range


class Tally:
    def __init__(self) -> None:
        self.right: Counter[str] = Counter()
        self.cases: Counter[str] = Counter()

    def add(self, figure: str, right: object) -> None:
        self.cases[figure] += 1
        self.right[figure] += bool(right)

    def __str__(self) -> str:
        return "\n".join(f"  {name:<24}{self.right[name] / count:.2f} of {count}" for name, count in self.cases.items())


def plain(text: str) -> str:
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text)).casefold()


def find_quote(quote: str, text: str) -> list[Range]:
    """Whatever the white space. Aozora's ／＼ is a repeat mark in the stored text."""
    signs = re.findall(r"／″?＼|\S", quote)
    pattern = r"\s*".join(".{2,3}?" if len(sign) > 1 else re.escape(sign) for sign in signs)
    return [found.span() for found in re.finditer(pattern, text)]
