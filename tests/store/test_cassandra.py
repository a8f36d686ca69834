"""What only Cassandra does: its rows, its leases, changes that are killed, and a server that refuses."""

import itertools
import random
import subprocess
import sys
import threading
import time

import pytest
from cassandra.connection import Connection as DriverConnection
from cassandra.connection import ConnectionBusy

from core.base.errors import StoreError
from core.base.facts import Hide
from core.library.api import Library
from core.samples import STORIES
from core.store.cassandra import book_indexes, leases
from core.store.cassandra.cassandra_connection import Connection
from core.store.cassandra.graph_rows import GraphRows
from core.store.cassandra.journal import Journal
from core.store.cassandra.pieces import PIECE_BYTES
from support import ENGLISH, free_port, wait_for, yomitoki
from support.cassandra_server import KEYSPACE, CassandraNode
from support.files import TRICKY_NAME
from support.serials import serial

pytestmark = pytest.mark.cassandra
FACT = Hide("x", origin="user")
OF_BOOKS = ("books", "pieces", "words", "directions", "entities", "edges", "drafts")


class Killed(BaseException):
    pass


@pytest.fixture
def library(cassandra):
    with Library() as opened:
        yield opened


@pytest.fixture
def book(library):
    return library.add(STORIES[1])[0].book.id


def expire(cassandra, table, column):
    for row in cassandra.rows(table):
        cassandra.query(f"DELETE {column} FROM {KEYSPACE}.yomitoki_{table} WHERE id = %s", row["id"])


def is_killed_at(moment, work, monkeypatch):
    """From that write on, nothing of this process reaches the server."""
    run_all = Connection.run_all
    writes = itertools.count()
    dead = []

    def dying(db, statements):
        statements = list(statements)
        reads = [getattr(one, "prepared_statement", None) for one in statements]
        is_write = not all(one and one.query_string.startswith("SELECT") for one in reads)
        if not dead and is_write and next(writes) == moment:
            dead.append(run_all(db, statements[: len(statements) // 2]))
        if dead:
            raise Killed
        return run_all(db, statements)

    with Library() as doomed, monkeypatch.context() as patch:
        patch.setattr(Connection, "run_all", dying)
        try:
            work(doomed)
        except Killed:
            return True
    return False


@pytest.mark.parametrize("operation", ["add", "update", "remove"])
def test_a_kill_at_any_write_changes_all_or_nothing_and_its_remains_are_collected(
    cassandra, library, monkeypatch, operation
):
    def state():
        books = library.books()
        return [library.text(book.id) for book in books], list(library.for_local_user().reading.guards().values())

    work = {
        "add": lambda doomed: doomed.add("toll.txt", data=serial(3).encode()),
        "update": lambda doomed: doomed.add("toll.txt", data=serial(4).encode()),
        "remove": lambda doomed: doomed.remove(doomed.books()[0].id),
    }[operation]
    outcomes = []
    for moment in itertools.count():
        if operation != "add":
            library.add("toll.txt", data=serial(3).encode())
        before = state()
        was_killed = is_killed_at(moment, work, monkeypatch)
        outcomes.append(state())
        expire(cassandra, "locks", "holder")
        expire(cassandra, "drafts", "alive")
        with Library() as next_one:
            assert not next_one.maintenance.check().damaged
            next_one.add("other.txt", data=b"The mill stood still.")  # whose first change collects
            assert not next_one.maintenance.check().damaged
        for book in library.books():
            library.set_guard(book.id, None)
            library.remove(book.id)
        assert not any(map(cassandra.rows, OF_BOOKS)), moment
        if not was_killed:
            break
    assert len(outcomes) > 5 and outcomes[0] == before != outcomes[-1]
    assert all(outcome in (before, outcomes[-1]) for outcome in outcomes)
    assert outcomes[-2] == outcomes[-1]  # a change that was made is finished by whoever reads next


def test_a_holder_who_has_lost_a_lease_cannot_write(cassandra, library, book):
    store = library.store
    with store.lock("name"):
        expire(cassandra, "locks", "holder")
        for write in (lambda: store.put("kind", "key", "late"), lambda: store.put_facts(book, "late", [FACT])):
            with pytest.raises(StoreError, match="lost its lock"):
                write()
    assert store.get("kind", "key") is None and "late" not in store.facts(book)


def test_nor_can_one_who_stalls_between_the_check_and_the_switch(cassandra, library, book, monkeypatch):
    switch = Journal._switch

    def stalling(*arguments):
        monkeypatch.setattr(Journal, "_switch", switch)
        expire(cassandra, "locks", "holder")
        with Library() as other, other.store.lock("name"):
            return switch(*arguments)

    monkeypatch.setattr(Journal, "_switch", stalling)
    with library.store.lock("name"), pytest.raises(StoreError, match="lost its lock"):
        library.store.put_facts(book, "late", [FACT])
    assert "late" not in library.store.facts(book)


def test_a_build_that_has_lost_its_lease_adds_no_facts(cassandra, model, library, book):
    before = library.store.facts(book)
    model.reply = lambda request: expire(cassandra, "locks", "holder")
    with pytest.raises(StoreError, match="lost its lock"):
        library.build(book)
    assert library.store.facts(book) == before


def test_a_lease_is_renewed_and_a_dead_holders_runs_out(library, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 3)
    taken = threading.Event()

    def take():
        with library.store.lock("name"):
            taken.set()

    with Library() as holder, holder.store.lock("name"):
        threading.Thread(target=take, daemon=True).start()
        assert not taken.wait(5)
        holder.close()
        assert taken.wait(60)


def test_a_stalled_change_whose_values_were_collected_is_refused(cassandra, library, book, monkeypatch):
    switch = Journal._switch

    def stalling(*arguments):
        monkeypatch.setattr(Journal, "_switch", switch)
        expire(cassandra, "drafts", "alive")
        with Library() as other:
            other.store.put_facts(book, "other", [FACT])
        return switch(*arguments)

    monkeypatch.setattr(Journal, "_switch", stalling)
    with pytest.raises(StoreError, match="took too long"):
        library.store.put_facts(book, "late", [FACT])
    assert not library.maintenance.check().damaged and "late" not in library.store.facts(book)


def test_graph_rows_that_arrive_after_their_book_has_gone_are_cleared(cassandra, library, monkeypatch):
    clear = GraphRows.clear

    def stalling(rows, book):
        monkeypatch.setattr(GraphRows, "clear", clear)
        expire(cassandra, "locks", "holder")
        with Library() as other:
            other.remove(book)

    monkeypatch.setattr(GraphRows, "clear", stalling)
    with pytest.raises(StoreError, match="lost its lock"):
        library.add(STORIES[1])
    assert not any(map(cassandra.rows, OF_BOOKS))


def test_a_clock_that_is_ahead_loses_nobodys_write(library, monkeypatch):
    with Library() as ahead:
        monkeypatch.setattr(ahead.store._db, "timestamp", lambda: time.time_ns() // 1000 + 500_000)
        ahead.store.put("kind", "kept", "first")
        library.store.put("kind", "kept", "second")
        ahead.store.put("kind", "deleted", "first")
        ahead.store.delete("kind", "deleted")
        library.store.put("kind", "deleted", "second")
    assert [value for _, _, value in library.store.records("kind")] == ["second", "second"]


def test_a_switch_whose_reply_was_lost_is_made_once(cassandra, library, book, monkeypatch):
    run = Connection.run

    def twice(db, statement, *values):
        if "SET number" in statement:
            run(db, statement, *values)
        return run(db, statement, *values)

    monkeypatch.setattr(Connection, "run", twice)
    library.remove(book)
    assert library.books() == [] and not cassandra.rows("pieces")


def test_values_larger_than_a_message_are_cut_into_pieces(cassandra, library, book):
    store = library.store
    data = random.Random(1).randbytes(17 * 2**20)
    store.replace_parts(library.book(book), {"original": data}, {})
    store.put("kind", "key", data.hex()[: len(data)])
    assert store.part(book, "original") == data and store.get("kind", "key") == data.hex()[: len(data)]
    assert max(len(row["data"]) for row in cassandra.rows("pieces")) == PIECE_BYTES
    store.put("kind", "key", "small")
    library.remove(book)
    assert store.get("kind", "key") == "small" and not cassandra.rows("pieces")


def test_a_request_that_finds_the_connection_full_is_sent_again(library, book, monkeypatch):
    send = DriverConnection.send_msg
    sent = itertools.count()

    def often_full(connection, *arguments, **options):
        if next(sent) % 20 == 0:
            raise ConnectionBusy
        return send(connection, *arguments, **options)

    monkeypatch.setattr(DriverConnection, "send_msg", often_full)
    assert library.add(STORIES[0])[0].book and not library.maintenance.check().damaged and next(sent) > 100


def test_a_change_by_another_process_does_not_read_the_list_again(library, book, monkeypatch):
    library.books()
    with Library() as other:
        other.add("a.txt", data=b"The mill stood still.")
    entries = library.store.entries
    monkeypatch.setattr(library.store, "entries", lambda only: entries(only))
    assert len(library.books()) == 2


def test_a_word_that_too_many_books_have_finds_the_one_that_uses_it_most(library, monkeypatch):
    monkeypatch.setattr(book_indexes, "BOOKS_A_WORD", 2)
    for number in range(8):
        text = f"The heron flew over field {number}. " * (20 if number == 5 else 1)
        library.add(f"{number}.txt", data=text.encode(), separate=True)
    heron = set.intersection(*(set(library.store.part(one.id, "terms").decode().split()) for one in library.books()))
    assert library.store.books_with(sorted(heron), 1) == [library.book("5").id]


def test_entities_and_edges_are_rows_that_follow_the_facts(cassandra, library, book):
    def spouses():
        entities = cassandra.query(f"SELECT id, name FROM {KEYSPACE}.yomitoki_entities WHERE book = %s", book)
        (tobias,) = [row["id"] for row in entities if row["name"] == "Tobias Wren"]
        edges = f"SELECT * FROM {KEYSPACE}.yomitoki_edges WHERE book = %s AND entity = %s AND type = 'spouse'"
        (row,) = cassandra.query(edges, book, tobias)
        assert row["sentence"] == library.text(book)[row["start"] : row["end"]]
        return {row["source_name"], row["target_name"]}

    assert spouses() == {"Tobias Wren", "Agnes"}
    view = library.view(book)
    library.corrections(view).rename(view.graph.by_form["Agnes"], TRICKY_NAME)
    assert spouses() == {"Tobias Wren", TRICKY_NAME}


def test_damage_is_found_and_repaired(cassandra, library, book):
    text = library.text(book)
    library.set_guard(book, 5)
    (piece,) = [row for row in cassandra.rows("pieces") if row["data"] == text.encode()]
    damaging = f"UPDATE {KEYSPACE}.yomitoki_pieces SET data = 0x00 WHERE holder = %s AND value = %s AND piece = 0"
    cassandra.query(damaging, book, piece["value"])
    (guard,) = [row for row in cassandra.rows("records") if row["value"] == "5"]
    cassandra.query(f"UPDATE {KEYSPACE}.yomitoki_records SET value = '9' WHERE id = %s", guard["id"])
    assert len(library.maintenance.repair().damaged) == 2 and not library.maintenance.check().damaged
    assert library.store.part(book, "text").decode() == text and library.guard(book) == 0


def test_copying_in_every_direction_gives_the_same_answers(samples, cassandra, neo4j, tmp_path):
    def answers(**settings):
        with Library(**settings) as copy:
            return copy.guard(ENGLISH), [copy.ask("修平の借金", strategy=one).to_json() for one in ("auto", "traverse")]

    samples.set_guard(ENGLISH, 50)
    expected = answers(neo4j_uri="", cassandra_hosts="")
    yomitoki("copy", "--to", "cassandra", "--from", "sqlite")
    yomitoki("copy", "--to", "neo4j")
    cassandra.empty()
    yomitoki("copy", "--to", "cassandra")
    assert "--from" in yomitoki("copy", "--to", "sqlite", ok=False).err
    yomitoki("copy", "--to", "sqlite", NEO4J_URI="", YOMITOKI_HOME=str(tmp_path / "back"))
    assert answers(neo4j_uri="") == answers(cassandra_hosts="") == expected
    assert answers(home=tmp_path / "back", neo4j_uri="", cassandra_hosts="") == expected


def test_failures_are_plain_and_never_fall_back(cassandra, library, home):
    for settings, words in (
        ({"CASSANDRA_HOSTS": f"127.0.0.1:{free_port()}"}, "cannot be reached"),
        ({"CASSANDRA_HOSTS": "http://127.0.0.1"}, "CASSANDRA_HOSTS must look like"),
        ({"CASSANDRA_KEYSPACE": 'a"; DROP'}, "CASSANDRA_KEYSPACE is not valid"),
        ({"CASSANDRA_CA_FILE": "missing.pem"}, "CASSANDRA_CA_FILE cannot be read"),
        ({"CASSANDRA_HOSTS": "", "ASTRA_DB_SECURE_BUNDLE_PATH": str(STORIES[0])}, "does not name a secure connect"),
        ({"NEO4J_URI": "bolt://127.0.0.1:1"}, "More than one store"),
    ):
        assert words in yomitoki("books", ok=False, **settings).err
    cassandra.query(f"UPDATE {KEYSPACE}.yomitoki_library SET format = 99 WHERE id = 'library'")
    assert "newer Yomitoki" in yomitoki("books", ok=False).err
    assert not home.exists()


def test_without_the_driver_it_says_what_to_install(cassandra, monkeypatch, home):
    monkeypatch.setitem(sys.modules, "cassandra", None)
    with pytest.raises(StoreError, match=r"pip install .*\[cassandra\]"):
        Library()
    assert not home.exists()


def test_a_password_and_tls(tmp_path, monkeypatch):
    keys = ["-keystore", tmp_path / "keys", "-storepass", "secret", "-alias", "node"]
    names = ["-dname", "CN=127.0.0.1", "-ext", "SAN=ip:127.0.0.1"]
    subprocess.run(["keytool", "-genkeypair", "-keyalg", "RSA", *names, *keys], check=True)
    subprocess.run(["keytool", "-exportcert", "-rfc", "-file", tmp_path / "ca.pem", *keys], check=True)
    tls = {"enabled": True, "keystore": str(tmp_path / "keys"), "keystore_password": "secret"}
    node = CassandraNode(tmp_path / "node", authenticator="PasswordAuthenticator", client_encryption_options=tls)
    try:
        wait_for(lambda: node.has_logged("Created default superuser"))
        monkeypatch.setenv("CASSANDRA_HOSTS", node.address)
        monkeypatch.setenv("CASSANDRA_USERNAME", "cassandra")
        monkeypatch.setenv("CASSANDRA_PASSWORD", "cassandra")
        assert "No secure connection" in yomitoki("books", ok=False, CASSANDRA_TLS="true").err
        assert "CASSANDRA_TLS" in yomitoki("books", ok=False).err
        monkeypatch.setenv("CASSANDRA_CA_FILE", "ca.pem")
        assert "refused the user name or password" in yomitoki("books", ok=False, CASSANDRA_PASSWORD="wrong").err
        assert "refused the user name or password" in yomitoki("books", ok=False, CASSANDRA_USERNAME="").err
        assert ENGLISH in yomitoki("add", STORIES[1]).out
    finally:
        node.kill()
