"""Who is acting, and what they may see and change."""

from dataclasses import dataclass

from .book import Book
from .errors import InputError


@dataclass(frozen=True)
class User:
    """Someone who is given no rights sees the shared books, and changes only what is their own."""

    id: str = ""
    is_admin: bool = False
    is_operator: bool = False  # a command or a program, which can read the whole store anyway

    def owns(self, owner: str) -> bool:
        """What has no owner is the administrators'."""
        return owner == self.id if owner else self.is_admin

    def sees(self, book: Book) -> bool:
        """Other people's private books are hidden from administrators too."""
        return not book.private or self.is_operator or self.owns(book.owner)

    def may_change(self, owner: str) -> bool:
        return self.is_admin or self.owns(owner)

    def check_owns(self, owner: str) -> None:
        if not self.may_change(owner):
            raise InputError("Only its owner or an administrator can do that.")

    def check_is_admin(self) -> None:
        if not self.is_admin:
            raise InputError("Only an administrator can do that.")


LOCAL_USER = User(is_admin=True)  # whoever uses the app without sign-in
OPERATOR = User(is_admin=True, is_operator=True)
