"""Where a library is kept. To add a store, give it a folder and a row in STORES."""

from collections.abc import Callable

from ..base.settings import Settings
from .migrations import migrate
from .protocols import Store
from .sqlite.library_files import open_file

FILE_NAME = "library.sqlite"


def _neo4j(settings: Settings) -> Store:
    from .neo4j.neo4j_store import Neo4jStore  # the driver is slow to import

    store = Neo4jStore(settings)
    migrate(store)
    return store


def _sqlite(settings: Settings) -> Store:
    return open_file(settings.home.expanduser() / FILE_NAME)


# The setting that chooses a store, and how to open it. The first that is set wins.
STORES: dict[str, Callable[[Settings], Store]] = {"neo4j_uri": _neo4j, "home": _sqlite}


def open_store(settings: Settings) -> Store:
    return next(opener for setting, opener in STORES.items() if getattr(settings, setting))(settings)
