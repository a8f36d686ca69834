"""Who is acting, and what they may see and change."""

from dataclasses import dataclass

from .book import Book
from .errors import InputError


@dataclass(frozen=True)
class User:
    """With no id, it is a command, a program, or whoever uses the app without sign-in."""

    id: str = ""
    is_admin: bool = True
    is_operator: bool = False  # a command or a program, which can read the whole store anyway

    def sees(self, book: Book) -> bool:
        """What has no owner is the administrators'. Other people's private books are hidden from them too."""
        return not book.private or self.is_operator or book.owner == self.id or (self.is_admin and not book.owner)

    def may_change(self, owner: str) -> bool:
        return self.is_admin or owner == self.id

    def check_owns(self, owner: str) -> None:
        if not self.may_change(owner):
            raise InputError("Only its owner or an administrator can do that.")

    def check_is_admin(self) -> None:
        if not self.is_admin:
            raise InputError("Only an administrator can do that.")


OPERATOR = User(is_operator=True)
