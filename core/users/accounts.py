"""The people of a shared library. Its password lets them join, and each then signs in with their own."""

import hmac
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from pydantic import TypeAdapter

from ..base.errors import InputError, StoreError
from ..base.settings import Settings
from ..base.user import User
from ..store.protocols import RecordStore
from . import passwords
from .allowance import Allowance
from .lookalikes import look_alike, look_alike_in_any_case
from .personal_records import delete_records_of
from .records import Records
from .sign_ins import SignIns, Visitor

LONGEST_NAME = 80
BY_PASSWORD = "password:"  # begins the id of everyone who has an account here
REMOVED = "removed"  # a kind of record, by person
JOINING_CLOSED = ("joining", "closed")  # a record's kind and key


@dataclass(frozen=True)
class Profile:
    name: str  # as others see it
    known_as: str  # as the settings name an administrator


PROFILE = TypeAdapter(Profile)
UNKNOWN_VISITOR = Visitor()


def plain_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def _names_in(setting: str) -> set[str]:
    return {plain_name(name) for name in setting.split(",")} - {""}


class Accounts:
    def __init__(self, store: RecordStore, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        self._profiles = Records(store, "profile", PROFILE)
        self._guesses = passwords.Guesses(store)
        self._admins = _names_in(settings.admin)
        self.sign_ins = SignIns(store)

    def user(self, user_id: str) -> User:
        return User(user_id, bool(self._admins) and self._profile(user_id).known_as in self._admins)

    def name_of(self, user_id: str) -> str:
        return self._profile(user_id).name

    def everyone(self) -> dict[str, str]:
        """Names by id."""
        people = [*(BY_PASSWORD + name for _, name, _ in self._store.records("account")), *self._profiles.all()]
        return {user_id: self.name_of(user_id) for user_id in dict.fromkeys(people)}

    def is_removed(self, user_id: str) -> bool:
        return self._store.get(REMOVED, user_id) is not None

    def is_open_to_join(self) -> bool:
        return self._store.get(*JOINING_CLOSED) is None

    def open_to_join(self, is_open: bool) -> None:
        if is_open:
            self._store.delete(*JOINING_CLOSED)
        else:
            self._store.put(*JOINING_CLOSED, "yes")

    def join(self, shared_password: str, name: str, password: str, visitor: Visitor = UNKNOWN_VISITOR) -> str:
        """The token of their first sign-in."""
        if not self.is_open_to_join():
            raise InputError("This library takes no new people now. Ask an administrator.")
        self._check_shared_password(shared_password, visitor)
        plain = plain_name(name)
        if not 0 < len(plain) <= LONGEST_NAME or not plain.isprintable():
            raise InputError("Give a name of up to {count} characters.", count=LONGEST_NAME)
        with self._store.lock("joining"):
            if self._store.get("account", plain) is not None:
                if not self._is_theirs(plain, password):  # if it is, this is the second half of a double click
                    raise InputError("That name is taken. If it is yours, sign in.")
                return self.sign_ins.begin(BY_PASSWORD + plain)
            if plain in self._admins:  # or the quickest in the class would get it
                raise InputError(
                    "That is an administrator's name. Set its password on the server: yomitoki password NAME"
                )
            if self._looks_like_an_admin(name) or any(look_alike(name, other) for other in self.everyone().values()):
                raise InputError("That name looks too much like someone else's. Choose another.")
            self._open(name, password)
            if self._settings.daily_tokens is not None:
                Allowance(self._store, BY_PASSWORD + plain, self._settings.daily_tokens).share_with_newcomers()
        return self.sign_ins.begin(BY_PASSWORD + plain)

    def _check_shared_password(self, typed: str, visitor: Visitor) -> None:
        """Wrong guesses slow down their own browser, and only very many slow down everyone at its address."""
        expected = self._settings.password.get_secret_value().strip().encode()

        def is_right() -> bool:
            return hmac.compare_digest(typed.strip().encode(), expected)  # a phone's keyboard adds a space

        # No name has a line end in it, so these are nobody's own door.
        in_browser = partial(self._guesses.attempt, f"\n{visitor.address}\n{visitor.browser}", is_right)
        if not self._guesses.attempt(f"\n{visitor.address}", in_browser, passwords.FREE_TRIES_AN_ADDRESS):
            raise InputError("That is not this library's password.")

    def sign_in(self, name: str, password: str) -> str:
        """A token for the browser to keep."""
        if not self._is_theirs(plain := plain_name(name), password):
            raise InputError("The name or the password is wrong. If you are new here, choose Join.")
        return self.sign_ins.begin(BY_PASSWORD + plain)

    def change_password(self, user_id: str, old: str, new: str) -> str:
        """Signs them out everywhere, and gives the token that keeps this browser in."""
        if not self._is_theirs(name := user_id.removeprefix(BY_PASSWORD), old):
            raise InputError("That is not your present password.")
        self.reset_password(name, new)
        return self.sign_ins.begin(user_id)

    def check_can_reset(self, name: str) -> None:
        if self._store.get("account", plain_name(name)) is None and plain_name(name) not in self._admins:
            raise InputError("Nobody has joined as “{name}”, and YOMITOKI_ADMIN does not name them.", name=name)

    def reset_password(self, name: str, password: str) -> None:
        """This is also how an administrator's account is made."""
        self.check_can_reset(name)
        if self._store.get("account", plain := plain_name(name)) is None:
            self._open(name, password)
        else:
            self._store.put("account", plain, passwords.hashed(password))
        self._guesses.forget(plain)
        self.sign_ins.end_all(BY_PASSWORD + plain)
        self.readmit(BY_PASSWORD + plain)

    def remove(self, user_id: str) -> None:
        """Their name stays taken, since the shared books and corrections that they leave behind still bear it."""
        self._store.put(REMOVED, user_id, "yes")
        if user_id.startswith(BY_PASSWORD):
            self._store.put("account", user_id.removeprefix(BY_PASSWORD), passwords.NO_PASSWORD)
        self.sign_ins.end_all(user_id)
        delete_records_of(self._store, user_id)

    def readmit(self, user_id: str) -> None:
        self._store.delete(REMOVED, user_id)

    def vouched_for(self, issuer: str, subject: str, name: str, verified_email: str) -> str:
        """The id of someone whom an OIDC provider has signed in, if the settings admit them."""
        user_id = f"oidc:{issuer}:{subject}"
        identity = verified_email or subject
        if not self._is_admitted(subject, verified_email) or self.is_removed(user_id):
            raise InputError(
                "{identity} may not use this library. Ask an administrator to add it to YOMITOKI_ALLOWED.",
                identity=identity,
            )
        profile = Profile(name or identity, plain_name(identity))
        # Many providers let people type any name for themselves.
        if profile.known_as not in self._admins and self._looks_like_an_admin(profile.name):
            profile = Profile(identity, profile.known_as)
        with suppress(StoreError):  # a read-only library can still be read
            if self._profiles.get(user_id) != profile:
                self._profiles.put(user_id, profile)
        return user_id

    def _is_admitted(self, subject: str, verified_email: str) -> bool:
        allowed = {name.removeprefix("@") for name in _names_in(self._settings.allowed)}
        email = plain_name(verified_email)
        domain = email.rpartition("@")[2]
        return domain in allowed or not (allowed | self._admins).isdisjoint([plain_name(subject), email])

    def _looks_like_an_admin(self, name: str) -> bool:
        shown = [p.name for p in self._profiles.all().values() if p and p.known_as in self._admins]
        return any(look_alike_in_any_case(name, admin) for admin in (*self._admins, *shown))

    def _profile(self, user_id: str) -> Profile:
        name = user_id.removeprefix(BY_PASSWORD)
        return self._profiles.get(user_id) or Profile(name, name)

    def _open(self, name: str, password: str) -> None:
        self._store.put("account", plain := plain_name(name), passwords.hashed(password))
        self._profiles.put(BY_PASSWORD + plain, Profile(name.strip(), plain))

    def _is_theirs(self, name: str, password: str) -> bool:
        saved = self._store.get("account", name)
        if saved is None or not self._guesses.attempt(name, lambda: passwords.matches(saved, password)):
            return False
        if passwords.is_outdated(saved):
            self._store.put("account", name, passwords.hashed(password))
        return True
