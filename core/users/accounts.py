"""The people of a shared library. Its password lets them join, and each then signs in with their own."""

import hmac
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

from pydantic import TypeAdapter

from ..base.errors import InputError, StoreError
from ..base.person import Person
from ..base.settings import Settings
from ..store.protocol import Store
from . import passwords
from .records import Records
from .sign_ins import SignIns

LONGEST_NAME = 80
BY_PASSWORD = "password:"  # begins the id of everyone who has an account here
FRONT_DOOR = ""  # the library's own password, among those that may be guessed at


@dataclass(frozen=True)
class Profile:
    name: str  # as others see it
    known_as: str  # as the settings name an administrator


PROFILE = TypeAdapter(Profile)


def plain_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


class Accounts:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._profiles, self._guesses = Records(store, "profile", PROFILE), passwords.Guesses(store)
        self._admins = {plain_name(name) for name in settings.admin.split(",")} - {""}
        self.sign_ins = SignIns(store)

    def person(self, person: str) -> Person:
        return Person(person, bool(self._admins) and self._profile(person).known_as in self._admins)

    def name_of(self, person: str) -> str:
        return self._profile(person).name

    def everyone(self) -> dict[str, str]:
        """Names by id."""
        people = [*(BY_PASSWORD + name for _, name, _ in self._store.records("account")), *self._profiles.all()]
        return {person: self.name_of(person) for person in dict.fromkeys(people)}

    def join(self, shared_password: str, name: str, password: str) -> str:
        """The token of their first sign-in."""
        expected, plain = self._settings.password.get_secret_value().strip().encode(), plain_name(name)
        typed = shared_password.strip().encode()  # a phone's keyboard adds a space
        if not self._guesses.attempt(FRONT_DOOR, lambda: hmac.compare_digest(typed, expected)):
            raise InputError("That is not this library's password.")
        if not 0 < len(plain) <= LONGEST_NAME or not plain.isprintable():
            raise InputError("Give a name of up to {count} characters.", count=LONGEST_NAME)
        with self._store.lock(f"account:{plain}"):
            if self._store.get("account", plain) is not None:
                if not self._is_theirs(plain, password):  # if it is, this is the second half of a double click
                    raise InputError("That name is taken. If it is yours, sign in.")
                return self.sign_ins.begin(BY_PASSWORD + plain)
            if plain in self._admins:  # or the quickest in the class would get it
                raise InputError(
                    "That is an administrator's name. Set its password on the server: yomitoki password NAME"
                )
            self._open(name, password)
        return self.sign_ins.begin(BY_PASSWORD + plain)

    def sign_in(self, name: str, password: str) -> str:
        """A token for the browser to keep."""
        if not self._is_theirs(plain := plain_name(name), password):
            raise InputError("The name or the password is wrong. If you are new here, choose Join.")
        return self.sign_ins.begin(BY_PASSWORD + plain)

    def change_password(self, person: str, old: str, new: str) -> str:
        """Signs them out everywhere, and gives the token that keeps this browser in."""
        if not self._is_theirs(name := person.removeprefix(BY_PASSWORD), old):
            raise InputError("That is not your present password.")
        self.reset_password(name, new)
        return self.sign_ins.begin(person)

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

    def vouched_for(self, issuer: str, subject: str, name: str, verified_email: str) -> str:
        """The id of someone whom an OIDC provider has signed in."""
        person = f"oidc:{issuer}:{subject}"
        profile = Profile(name or verified_email or subject, plain_name(verified_email or subject))
        with suppress(StoreError):  # a read-only library can still be read
            if self._profiles.get(person) != profile:
                self._profiles.put(person, profile)
        return person

    def _profile(self, person: str) -> Profile:
        name = person.removeprefix(BY_PASSWORD)
        return self._profiles.get(person) or Profile(name, name)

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
