"""The commands that keep a library safe."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..base.errors import InputError, StoreError
from ..base.settings import SERVERS, load_settings, other_stores_unset
from ..library.api import Library
from ..library.maintenance.backups import CopyReport
from .open_library import open_library
from .printing import progress, warn


def backup(file: Path) -> None:
    """Write all that is sound in the library, from any store, to one new file."""
    with open_library() as library, progress("Books") as report:
        copied = library.maintenance.back_up(file, report)
    _report(copied, f"Backed up to {file}. Books: {copied.books}. Other records: {copied.records}.")


def restore(file: Path) -> None:
    """Verify a backup, then add what it holds to the library. Nothing already there is overwritten."""
    with open_library() as library, progress("Books") as report:
        copied = library.maintenance.restore(file, report)
    _report(copied, f"Restored. {copied.summary()}")


def copy(
    to: Annotated[str, typer.Option(help="neo4j, cassandra or sqlite")],
    source: Annotated[str, typer.Option("--from", help="By default the other server that is set, or sqlite.")] = "",
) -> None:
    """Copy the library from one store to another. Nothing already there is overwritten."""
    settings = load_settings()
    servers = list(dict.fromkeys(store for setting, store in SERVERS.items() if getattr(settings, setting)))
    others = [source] if source else [store for store in servers if store != to] or ["sqlite"]
    if len(others) > 1:
        raise InputError("Say which library to copy: --from neo4j or --from cassandra.")
    if to in others or not {to, *others} <= {"sqlite", *servers}:
        raise InputError(
            "Copy between two of sqlite, neo4j (with NEO4J_URI set) and cassandra (with CASSANDRA_HOSTS set)."
        )
    with _library_in(others[0]) as origin, _library_in(to) as target, progress("Books") as report:
        copied = target.maintenance.copy_from(origin.store, report)
    _report(copied, f"Copied from {origin.store.location} to {target.store.location}. {copied.summary()}")


def _library_in(store: str) -> Library:
    return Library(**other_stores_unset(store))


def check(
    repair: Annotated[
        bool, typer.Option("--repair", help="Remake what can be remade, and set aside the rest.")
    ] = False,
) -> None:
    """Read the whole library, and list what is damaged."""
    with open_library() as library, progress("Books") as report:
        if repair:
            done = library.maintenance.repair(report)
            for line in (
                *done.damaged,
                *done.lost,
                *([f"What was set aside is in {done.folder}."] if done.folder else []),
            ):
                print(line)
        found = library.maintenance.check(report)
    for what in found.damaged:
        print(f"Damaged: {what}")
    for line in found.lost:
        print(line)
    if found.damaged:
        raise StoreError("The library is damaged." + ("" if repair else " Run yomitoki check --repair."))
    print(f"The library is whole. Books: {found.books}.")


def password(name: str) -> None:
    """Set someone's password on a shared server, and sign them out. It is asked for, or read from standard input."""
    with open_library() as library:
        library.accounts.check_can_reset(name)
        if sys.stdin.isatty():
            new = typer.prompt("New password", hide_input=True, confirmation_prompt=True, err=True)
        else:
            new = sys.stdin.readline().rstrip("\r\n")
        library.accounts.reset_password(name, new)
    warn(f"The password of {name} is set.")


def _report(copied: CopyReport, summary: str) -> None:
    for line in (*copied.problems, summary):
        warn(line)
    raise typer.Exit(int(bool(copied.problems)))
