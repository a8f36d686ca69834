"""Opening the library, and who is using it."""

from ..base.settings import is_loopback
from ..library.api import Library
from ..library.members import Member
from ..library.preloading import warm_up
from ..library.reading_state import Preference
from ..library.user_library import UserLibrary
from ..users.sign_ins import SIGN_IN_SECONDS, Visitor

__all__ = ["SIGN_IN_SECONDS", "Library", "Member", "Preference", "UserLibrary", "Visitor", "is_loopback", "warm_up"]
