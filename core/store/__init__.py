"""Where a library is kept: SQLite by default, or Neo4j."""

from ..base.settings import Settings
from .protocol import Store
from .sqlite import SqliteStore

FILE_NAME = "library.sqlite"


def open_store(settings: Settings) -> Store:
    if settings.neo4j_uri:
        from .neo4j import Neo4jStore

        return Neo4jStore(settings)
    return SqliteStore(settings.home.expanduser() / FILE_NAME)
