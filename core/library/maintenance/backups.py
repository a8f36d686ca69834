"""Copying a library between stores. A backup is such a copy, into a file of its own."""

import os
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from ...base.errors import InputError, Message, StoreError, say
from ...base.private_files import OWNER_READS_AND_WRITES, ScratchFolder
from ...base.progress import Progress, no_progress
from ...books.salvaging import can_be_remade, salvaged
from ...store import codec
from ...store.book_snapshots import BookSnapshot, add_snapshot
from ...store.damage import DamagedError
from ...store.protocols import UNFINISHED, Store
from ...store.sqlite.library_files import open_backup, open_file
from ...users.sign_ins import SIGN_INS
from .check_and_repair import check, damaged_records, describe, readable, snapshots, stand_in


@dataclass
class CopyReport:
    books: int = 0  # that the target lacked
    known: int = 0
    records: int = 0
    problems: list[Message] = field(default_factory=list)

    def summary(self) -> Message:
        return say(
            "Books added: {books}. Already there: {known}. Other records added: {records}.",
            books=self.books,
            known=self.known,
            records=self.records,
        )


def copy_library(store: Store, target: Store, progress: Progress = no_progress) -> CopyReport:
    """All that is sound and that the target lacks. What was added before a failure stays, and is told."""
    copied = CopyReport()
    try:
        _copy(store, target, progress, copied)
    except StoreError as error:
        raise StoreError(
            "{reason} It stopped part of the way, with {books} books and {records} other records added. "
            "Run it again to add the rest.",
            reason=error.message,
            books=copied.books,
            records=copied.records,
        ) from None
    return copied


def _copy(store: Store, target: Store, progress: Progress, copied: CopyReport) -> None:
    known = {entry.book.id for entry in target.entries()}
    with readable(store) as (source, faults):
        copied.problems += map(_made_again, faults)
        for snapshot in snapshots(source, progress):
            whole = salvaged(snapshot)
            for damage in snapshot.damage:
                copied.problems.append(
                    (_made_again if whole and can_be_remade(damage) else _lost)(describe(damage, snapshot))
                )
            if whole is None or (book := whole.book) is None:
                copied.problems.append(say("Without its text, that book was left out."))
            elif book.id in known and not _has_same_text(target, whole):
                differing = say("{title} is there with another text. Remove it there, and try again.", title=book.title)
                copied.problems.append(differing)
            else:
                add_snapshot(target, book, whole)
                copied.known += book.id in known
                copied.books += book.id not in known
        _copy_records(source, target, copied)


def _has_same_text(target: Store, snapshot: BookSnapshot) -> bool:
    """After an update, or under another parser, offsets would not fit."""
    (there,) = target.entries(snapshot.id)
    edition = codec.load_stamp(snapshot.parts.get("stamp")).edition
    return (there.book.length, there.stamp.edition) == (len(snapshot.parts["text"].decode()), edition)


def _copy_records(source: Store, target: Store, copied: CopyReport) -> None:
    damaged = {(damage.holder, damage.name): damage for damage in damaged_records(source)}
    copied.problems += [_lost(describe(damage)) for damage in damaged.values()]
    for kind, key, saved in source.records():
        value = stand_in(damaged[kind, key]) if (kind, key) in damaged else saved
        if value is not None and kind not in (UNFINISHED, SIGN_INS) and not target.get(kind, key):
            target.put(kind, key, value)
            copied.records += 1


def _made_again(what: Message) -> Message:
    return say("Damaged, and made again in the copy: {what}", what=what)


def _lost(what: Message) -> Message:
    return say("Damaged, and left out: {what}", what=what)


def back_up(source: Store, path: Path, progress: Progress = no_progress) -> CopyReport:
    """The file appears only when it is finished."""
    copied = CopyReport()
    try:
        if os.path.lexists(path):
            raise FileExistsError
        path.touch(OWNER_READS_AND_WRITES, exist_ok=False)  # which shows at once if it cannot be written
        path.unlink()
        with closing(ScratchFolder(path.absolute().parent)) as folder:
            partial_file = folder.path / "backup"
            target = open_file(partial_file)
            target.location = str(path)
            _copy(source, target, progress, copied)
            path.touch(OWNER_READS_AND_WRITES, exist_ok=False)  # the name may have been taken meanwhile
            partial_file.replace(path)
    except FileExistsError:
        raise InputError("{path} already exists. Choose another name.", path=str(path)) from None
    except OSError as error:
        raise StoreError("{path} cannot be written: {reason}", path=str(path), reason=error.strerror or "") from None
    return copied


def restore(path: Path, target: Store, home: Path, progress: Progress = no_progress, name: str = "") -> CopyReport:
    """Only once the whole backup has been read and found sound."""
    name = name or str(path)
    try:
        source = open_backup(path, name, home)
    except DamagedError:
        raise _damaged(name) from None
    with closing(source):
        if not source.is_sound() or check(source).damaged:
            raise _damaged(name)
        copied = copy_library(source, target, progress)
    if check(target).damaged:
        copied.problems.append(say("The library is damaged, and nothing is overwritten. Repair it, and restore again."))
    return copied


def _damaged(name: str) -> InputError:
    return InputError("The backup {path} is damaged. Nothing was restored.", path=name)
