"""Where a library is kept. To add a store, give it a folder, a row in STORES, and its settings a row in SERVERS."""

from collections.abc import Callable
from importlib.util import find_spec

from ..base.errors import StoreError
from ..base.settings import Settings, StoreName
from ..base.shared_files import HomeFiles, SharedFiles
from .migrations import migrate
from .protocols import Store
from .record_files import RecordFiles
from .sqlite.library_files import open_file

FILE_NAME = "library.sqlite"


def _neo4j(settings: Settings) -> Store:
    from .neo4j.neo4j_store import Neo4jStore  # the driver is slow to import

    return _migrated(Neo4jStore(settings))


def _cassandra(settings: Settings) -> Store:
    if not find_spec("cassandra"):
        raise StoreError(
            'Cassandra needs its driver. In Yomitoki\'s folder, run: .venv/bin/pip install -e ".[cassandra]"'
        )
    from .cassandra.cassandra_store import CassandraStore

    return _migrated(CassandraStore(settings))


def _sqlite(settings: Settings) -> Store:
    return open_file(settings.home.expanduser() / FILE_NAME)


def _migrated(store: Store) -> Store:
    try:
        migrate(store)
    except StoreError:
        store.close()  # or a page that is reloaded would leave a connection each time
        raise
    return store


STORES: dict[StoreName, Callable[[Settings], Store]] = {"neo4j": _neo4j, "cassandra": _cassandra, "sqlite": _sqlite}


def open_store(settings: Settings) -> Store:
    return STORES[settings.store](settings)


def shared_files(settings: Settings, store: Store) -> SharedFiles:
    """Beside SQLite they are real files, so that a library which is damaged or being repaired can still have jobs."""
    return HomeFiles(settings.home.expanduser()) if settings.store == "sqlite" else RecordFiles(store)
