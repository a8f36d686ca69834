"""Three Cassandra nodes, of which one is killed during the work, and then another."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.base.errors import StoreError
from core.library.api import Library
from core.samples import STORIES
from support import ENGLISH, wait_for, yomitoki
from support.cassandra_server import CassandraNode

pytestmark = pytest.mark.cluster


@pytest.fixture
def nodes(tmp_path, monkeypatch):
    first = CassandraNode(tmp_path / "1", heap="1g")
    running = [first, *(CassandraNode(tmp_path / str(number), number, first, heap="1g") for number in (2, 3))]
    wait_for(lambda: all(len(node.query("SELECT peer FROM system.peers_v2")) == 2 for node in running))
    monkeypatch.setenv("CASSANDRA_HOSTS", ",".join(node.address for node in running))
    yield running
    for node in running:
        node.kill()


def story(number):
    return f"Anna counted {number} herons. Anna's brother, Ben, said that there were {number + 1}."


def test_nothing_acknowledged_is_lost_and_questions_are_answered_while_any_node_is_down(nodes):
    added = {}
    answers = []
    waits = []
    numbers = itertools.count()
    stop = threading.Event()

    def importing(library):
        while not stop.is_set():
            number = next(numbers)
            book = library.add(f"{number}.txt", data=story(number).encode(), separate=True)[0].book.id
            library.set_guard(book, 10)
            added[book] = story(number)

    def asking(library):
        while not stop.is_set():
            began = time.monotonic()
            answers.append(library.ask("Who is Tobias's wife?").answer)
            waits.append(time.monotonic() - began)

    def goes_on():
        before = len(added), len(answers)
        wait_for(lambda: any(one.done() for one in work) or min(len(added) - before[0], len(answers) - before[1]) > 10)
        assert not [one.result() for one in work if one.done()]

    with Library() as one, Library() as other, ThreadPoolExecutor(3) as pool:
        one.add(STORIES[1])
        work = [pool.submit(importing, one), pool.submit(importing, other), pool.submit(asking, other)]
        try:
            for node in nodes:
                one.store.put("kind", "deleted", "yes")
                goes_on()
                node.kill()
                goes_on()
                one.store.delete("kind", "deleted")
                node.start()
                wait_for(lambda node=node: all(peer.sees(node) for peer in nodes))
                assert not list(one.store.records("kind"))
        finally:
            stop.set()
        assert [one.result() for one in work] == [None] * len(work) and set(answers) == {"Agnes"}
        print(f"{len(added)} imports and {len(answers)} questions, of which the slowest took {max(waits):.0f} s")

        nodes[0].kill()
        with Library() as fresh:
            assert {book.id: fresh.text(book.id) for book in fresh.books()[1:]} == added
            assert fresh.for_local_user().reading.guards() == dict.fromkeys(added, 10)
            assert not fresh.maintenance.check().damaged

        nodes[1].kill()
        with pytest.raises(StoreError, match="quorum"):
            one.ask("Who is Tobias's wife?")
        assert "quorum" in yomitoki("add", STORIES[0], ok=False).err
        nodes[0].start()
        wait_for(lambda: nodes[2].sees(nodes[0]))
        assert one.ask("Who is Tobias's wife?", book=ENGLISH).answer == "Agnes"
