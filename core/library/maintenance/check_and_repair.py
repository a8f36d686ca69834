"""Whether a library is whole, and repairing one that is not. Nothing is thrown away: it is set aside in a folder."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ...base.errors import Message, StoreError, say
from ...base.progress import Progress, no_progress
from ...books.loader import BookLoader
from ...books.salvaging import can_be_remade, file_name_of, salvaged
from ...formats import file_name
from ...graph import RULE_BATCH
from ...store.book_snapshots import BookSnapshot, add_snapshot, listed, read_snapshot
from ...store.damage import Damage
from ...store.protocols import Batches, Store
from .set_aside import SetAside

STRUCTURE = say("The structure of the library's file")
OF_A_BOOK = {
    "text": say("its text"),
    "details": say("its title and chapters"),
    "original": say("its original file"),
    "origin": say("its original file"),
    "volumes": say("what is needed to split it into its volumes"),
    "previous": say("what is needed to undo its last update"),
    **dict.fromkeys(("vectors", "spare"), say("its vectors")),
    "facts": say("a correction, or a part of the graph that a model built"),
}
RECORDS = {
    "turn": say("A turn of a conversation"),
    "title": say("The title of a conversation"),
    **dict.fromkeys(("position", "joined position"), say("A spoiler guard")),
    "note": say("A highlight or a note"),
    "place": say("A place in a book"),
    "preference": say("A saved choice"),
    "account": say("An account's password"),
    **dict.fromkeys(("profile", "allowance", "spent"), say("A person's name or allowance")),
    "question set": say("A set of questions"),
    **dict.fromkeys(("evaluation", "results", "evaluated"), say("Part of a run of Evaluate")),
    "paid for": say("A note of which book a saved reply is about"),
    "reply": say("A saved reply of the model"),
}
# With no record at all, the end of a book would show, a conversation would not, and anyone could take a name.
STAND_INS = {"position": "0", "title": "…", "account": "no password", "removed": "yes", "joining": "yes"}


@dataclass(frozen=True)
class CheckReport:
    books: int
    damaged: list[Message]
    lost: list[Message] = field(default_factory=list)  # books that a repair takes out, or that it could not read
    folder: Path | None = None  # where a repair has set things aside


@contextmanager
def readable(store: Store) -> Iterator[tuple[Store, list[Message]]]:
    """The store, or if its structure is damaged a copy that can be read to the end, and what to say of that."""
    if store.is_sound():
        with store.damage.afresh():
            yield store, []
    else:
        with closing(store.rescued()) as copy, copy.damage.afresh():
            yield copy, [STRUCTURE]


def snapshots(store: Store, progress: Progress) -> Iterator[BookSnapshot]:
    books = listed(store)
    for done, (book, entry) in enumerate(books.items()):
        progress(done, len(books))
        yield read_snapshot(store, book, entry)


def damaged_records(store: Store) -> list[Damage]:
    for _ in store.records():  # reading is what checks them
        pass
    return [met for met in store.damage.all() if met.kind == "record"]


def stand_in(damage: Damage) -> str | None:
    return STAND_INS.get(damage.holder.partition(":")[0])


def describe(damage: Damage, snapshot: BookSnapshot | None = None) -> Message:
    if snapshot is None:
        what = RECORDS.get(damage.holder.partition(":")[0], say("A record"))
        return say("{what} ({name})", what=what, name=repr(f"{damage.holder} {damage.name}")[1:-1])
    return say("{title} ({book}): {what}", title=_title(snapshot), book=snapshot.id, what=what_of_a_book(damage))


def _title(snapshot: BookSnapshot) -> str:
    return snapshot.book.title if snapshot.book else file_name(file_name_of(snapshot)).name


def _beyond_repair(snapshot: BookSnapshot) -> Message:
    return say(
        "{title} has lost its text, and a repair takes it out. Then restore a backup, or add its file again.",
        title=_title(snapshot),
    )


def what_of_a_book(damage: Damage) -> Message:
    name = damage.name if damage.kind == "part" or damage.name == RULE_BATCH else damage.kind
    return OF_A_BOOK.get(name, say("its index"))


def check(store: Store, progress: Progress = no_progress) -> CheckReport:
    books = 0
    lost = []
    with readable(store) as (source, damaged):
        for snapshot in snapshots(source, progress):
            books += 1
            damaged += [describe(damage, snapshot) for damage in snapshot.damage]
            lost += [] if salvaged(snapshot) else [_beyond_repair(snapshot)]
        damaged += map(describe, damaged_records(source))
    return CheckReport(books, damaged, lost)


def repair(loader: BookLoader, home: Path, progress: Progress = no_progress) -> CheckReport:
    store = loader.store
    aside = SetAside(home)
    done = []
    lost = []
    if not store.is_sound():
        store.rebuild(aside.path("library.sqlite"))
        done.append(_remade(STRUCTURE))
        if not listed(store):
            lost.append(say("No book could be read from the damaged file. Restore a backup."))
    with store.damage.afresh():
        for snapshot in snapshots(store, progress):
            whole = salvaged(snapshot)
            done += _repair_book(loader, snapshot, whole, aside) if snapshot.damage else []
            if whole is None:
                gone = say(
                    "{title} has left the library. Restore a backup, or add its file again.", title=_title(snapshot)
                )
                lost.append(gone)
        for damage in damaged_records(store):
            aside.keep(damage)
            if value := stand_in(damage):
                store.put(damage.holder, damage.name, value)
            else:
                store.delete(damage.holder, damage.name)
            done.append(_set_aside(describe(damage)))
    return CheckReport(len(store.entries()), done, lost, aside.folder)


def repair_book(loader: BookLoader, book: str, home: Path) -> None:
    """For damage that was met in use. Someone else may have dealt with it since."""
    store = loader.store
    aside = SetAside(home)
    store.damage.forget(book)
    if book in (books := listed(store)) and (snapshot := read_snapshot(store, book, books[book])).damage:
        if (whole := salvaged(snapshot)) is None:  # which one click must not remove
            raise StoreError("{reason} To repair: Library, Backup, Check for damage.", reason=_beyond_repair(snapshot))
        _repair_book(loader, snapshot, whole, aside)


def _repair_book(
    loader: BookLoader, snapshot: BookSnapshot, whole: BookSnapshot | None, aside: SetAside
) -> list[Message]:
    store = loader.store
    done = []
    for damage in snapshot.damage:
        if whole is None or not can_be_remade(damage):
            aside.keep(damage)
        done.append((_remade if whole and can_be_remade(damage) else _set_aside)(describe(damage, snapshot)))
    if whole is None or whole.book is None:
        aside.keep_book(snapshot)
        store.remove_book(snapshot.id)
    else:
        emptied: Batches = {damage.name: [] for damage in snapshot.damage if damage.kind == "facts"}
        store.replace_parts(whole.book, whole.parts, emptied | whole.facts)
        store.remove_parts(snapshot.id, [name for name in store.part_names(snapshot.id) if name not in whole.parts])
        add_snapshot(store, whole.book, whole)  # its vectors, which went with the text that was replaced
        loader.mirror(snapshot.id)
    store.damage.forget(snapshot.id)
    return done


def _remade(what: Message) -> Message:
    return say("Made again: {what}", what=what)


def _set_aside(what: Message) -> Message:
    return say("Set aside: {what}", what=what)
