import hashlib
import subprocess
import threading
import time
from contextlib import nullcontext

import pytest

from core.base.errors import InputError, ModelError
from core.library.api import Library
from core.library.jobs.job import Job
from core.users.conversations import Request
from core.users.passwords import FREE_TRIES_AN_ADDRESS
from core.users.sign_ins import SIGN_IN_SECONDS, Visitor
from support import COMMAND, wait_for


@pytest.fixture
def shared(monkeypatch):
    monkeypatch.setenv("YOMITOKI_PASSWORD", "door")
    monkeypatch.setenv("YOMITOKI_ADMIN", "Ms Oda, head@school.example")
    return Library()


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on."""

    def skip(seconds):
        monkeypatch.setattr(time, "time", lambda before=time.time: before() + seconds)

    return skip


def signs_in(library, name, password):
    return library.accounts.sign_ins.user_id_of(library.accounts.sign_in(name, password))


def test_an_scrypt_password_works_and_is_hashed_anew(shared):
    key = hashlib.scrypt(b"secret1", salt=b"abcd", n=2**14, r=8, p=1).hex()
    shared.store.put("account", "ann", f"abcd:{key}")
    with pytest.raises(InputError, match="is wrong"):
        signs_in(shared, "Ann", "secret2")
    for _ in range(2):
        assert signs_in(shared, " ＡＮＮ ", "secret1") == "password:ann"
        assert shared.store.get("account", "ann").startswith("$argon2")


def test_a_mistyped_name_makes_no_account(shared):
    shared.accounts.join("door", "Ann", "secret1")
    with pytest.raises(InputError, match="is wrong"):
        signs_in(shared, "Anm", "secret1")
    assert shared.accounts.everyone() == {"password:ann": "Ann"}


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        (("guess", "Ben", "secret1"), "not this library's password"),
        (("door", "ANN", "secret2"), "name is taken"),
        (("door", " ", "secret1"), "Give a name"),
        (("door", "B\u200ben", "secret1"), "Give a name"),
        (("door", "Ben", "short"), "at least 6"),
        (("door", "ms oda", "secret1"), "administrator's name"),
    ],
)
def test_joining_is_refused_with_its_reason(shared, answers, words):
    shared.accounts.join("door", "Ann", "secret1")
    with pytest.raises(InputError, match=words):
        shared.accounts.join(*answers)
    assert len(shared.accounts.everyone()) == 1


def test_joining_twice_signs_in(shared):
    tokens = [shared.accounts.join("door ", "Ann", "secret1") for _ in range(2)]
    assert {shared.accounts.sign_ins.user_id_of(token) for token in tokens} == {"password:ann"}


def test_a_sign_in_outlasts_a_restart_but_not_its_term_or_a_sign_out(shared, later):
    first = shared.accounts.join("door", "Ann", "secret1")
    second = shared.accounts.sign_in("Ann", "secret1")
    sign_ins = Library().accounts.sign_ins
    sign_ins.end(first)
    assert [sign_ins.user_id_of(token) for token in (first, second, "")] == [None, "password:ann", None]
    assert not any(second in key + value for _, key, value in shared.store.records())
    later(SIGN_IN_SECONDS + 1)
    assert sign_ins.user_id_of(second) is None


def test_a_backup_does_not_bring_a_sign_in_back(shared, tmp_path):
    token = shared.accounts.join("door", "Ann", "secret1")
    shared.maintenance.back_up(tmp_path / "backup")
    shared.accounts.sign_ins.end(token)
    shared.maintenance.restore(tmp_path / "backup")
    assert shared.accounts.sign_ins.user_id_of(token) is None


def test_wrong_passwords_are_slowed_for_that_name_alone(shared, later):
    for name in ("Ann", "Ben"):
        shared.accounts.join("door", name, "secret1")
    for _ in range(3):
        with pytest.raises(InputError, match="is wrong"):
            signs_in(shared, "Ann", "guess")
    later(-60)  # so that a slow machine cannot sit the wait out
    with pytest.raises(InputError, match="Too many wrong passwords"):
        signs_in(Library(), "Ann", "secret1")
    assert signs_in(shared, "Ben", "secret1")
    later(70)
    assert signs_in(shared, "Ann", "secret1")


def test_the_command_resets_a_password_and_makes_an_administrator(shared):
    def reset(name):
        return subprocess.run([COMMAND, "password", name], input="new secret\n", capture_output=True, text=True)

    token = shared.accounts.join("door", "Ann", "secret1")
    assert [reset(name).returncode for name in ("ann", "Ms Oda")] == [0, 0] and "Nobody has joined" in reset(
        "Anm"
    ).stderr
    assert shared.accounts.sign_ins.user_id_of(token) is None
    assert [shared.for_account(signs_in(shared, name, "new secret")).user.is_admin for name in ("Ann", "Ms Oda")] == [
        False,
        True,
    ]


def test_changing_a_password_needs_the_old_one(shared):
    shared.accounts.join("door", "Ann", "secret1")
    with pytest.raises(InputError, match="present password"):
        shared.accounts.change_password("password:ann", "guess", "secret2")
    shared.accounts.change_password("password:ann", "secret1", "secret2")
    assert signs_in(shared, "Ann", "secret2")


def test_only_a_verified_address_makes_an_oidc_administrator(shared):
    shared = Library(allowed="2")
    people = [("1", "Head", "Head@school.example"), ("2", "head@school.example", "")]
    assert [shared.for_account(shared.accounts.vouched_for("iss", *who)).user.is_admin for who in people] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("subject", "email", "admitted"),
    [
        ("1", "ann@class.example", True),
        ("2", "Guest@else.example", True),
        ("3", "head@school.example", True),
        ("abc", "", True),
        ("4", "ann@school.example", False),
        ("5", "ann@notclass.example", False),
        ("6", "", False),
    ],
)
def test_oidc_admits_only_those_who_are_listed(shared, subject, email, admitted):
    accounts = Library(allowed="@class.example, guest@else.example, abc").accounts
    with nullcontext() if admitted else pytest.raises(InputError, match="may not use"):
        accounts.vouched_for("iss", subject, "Ann", email)
    assert len(accounts.everyone()) == admitted


@pytest.mark.parametrize(
    "name", ["Ms  Oda", "Ms. Oda", "Ms 0da", "Ms Оdа", "MsOda", "Ms Oda\u3164", "Ms Ōda", "Ms Odᴀ", "BiII"]
)
def test_a_name_cannot_pass_for_anothers(shared, name):
    shared.accounts.join("door", "Bill", "secret1")
    with pytest.raises(InputError, match="looks too much like"):
        shared.accounts.join("door", name, "secret1")


def test_names_that_are_only_similar_can_both_join(shared):
    for name in ("Ms Ode", "かの", "がの", "小田", "織田", "Ian", "Lan", "1-12", "11-2"):
        shared.accounts.join("door", name, "secret1")
    assert len(shared.accounts.everyone()) == 9


def test_a_provider_cannot_lend_the_administrators_name(shared):
    accounts = Library(allowed="class.example").accounts
    accounts.vouched_for("iss", "1", "The Head", "head@school.example")
    assert accounts.name_of(accounts.vouched_for("iss", "2", "The Head", "ann@class.example")) == "ann@class.example"


def test_one_browsers_guesses_do_not_keep_the_class_out(shared, later):
    prankster = Visitor("10.0.0.1", "his")
    for _ in range(3):
        with pytest.raises(InputError, match="not this library's"):
            shared.accounts.join("guess", "Ben", "secret1", prankster)
    later(-60)
    with pytest.raises(InputError, match="Too many"):
        shared.accounts.join("door", "Ben", "secret1", prankster)
    assert shared.accounts.join("door", "Ann", "secret1", Visitor("10.0.0.1", "hers"))


def test_changing_browsers_does_not_give_endless_guesses(shared, later):
    for browser in range(FREE_TRIES_AN_ADDRESS):
        with pytest.raises(InputError, match="not this library's"):
            shared.accounts.join("guess", "Ben", "secret1", Visitor("10.0.0.1", str(browser)))
    later(-60)
    with pytest.raises(InputError, match="Too many"):
        shared.accounts.join("guess", "Ben", "secret1", Visitor("10.0.0.1", "another"))


def test_joining_again_gives_no_new_allowance(shared):
    library = Library(daily_tokens=100)
    for name in ("Ann", "Ann again"):
        library.accounts.join("door", name, "secret1")
    library.shared.allowance_of("password:ann").take(100)
    with pytest.raises(ModelError, match="tokens for today"):
        library.shared.allowance_of("password:ann again").take(1)
    library.for_account("password:ms oda").members.confirm("password:ann again")
    library.shared.allowance_of("password:ann again").take(100)


def test_a_removed_person_is_shut_out_and_leaves_only_what_was_shared(shared):
    token = shared.accounts.join("door", "Ann", "secret1")
    ann = shared.for_account("password:ann")
    for private in ("", "yes"):
        ann.reading.prefer("private", private)
        job = ann.editor.add(f"book{private}.txt", f"The mill stood still. {private}".encode())
        wait_for(lambda job=job: not job.active)
    ann.chats.ask("talk", Request("mill", "keyword"))
    ann.chats.wait("talk", 30)
    with pytest.raises(InputError, match="Only an administrator"):
        shared.for_account("password:ben").members.remove(ann.user.id)
    shared.for_account("password:ms oda").members.remove(ann.user.id)
    assert [book.title for book in shared.books()] == ["book"] and shared.accounts.sign_ins.user_id_of(token) is None
    assert not any("mill" in value for _, _, value in shared.store.records())
    with pytest.raises(InputError, match="name is taken"):
        shared.accounts.join("door", "Ann", "secret1")


def test_a_removed_persons_waiting_import_does_not_come_back(shared, home):
    shared.serve()
    shared.shared.jobs.start(Job("import", "a long one"), lambda job: threading.Event().wait())
    shared.for_account("password:ann").editor.add("Mill.txt", b"The mill stood still.")
    assert any((home / "uploads").iterdir())
    shared.for_account("password:ms oda").members.remove("password:ann")
    assert not any((home / "uploads").iterdir())
