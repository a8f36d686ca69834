"""The connection to Neo4j: retried transactions, and plain words for what goes wrong."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TypeVar
from urllib.parse import urlsplit

from neo4j import GraphDatabase, ManagedTransaction, Session, Transaction, unit_of_work
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError, TransientError
from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_random_exponential

from ...base.errors import StoreError
from ...base.settings import Settings

T = TypeVar("T")
AURA_DOMAIN = ".neo4j.io"
CONNECT_SECONDS = 10
RETRY_SECONDS = 8
# Between tries, in seconds.
FIRST_WAIT = 0.1
LONGEST_WAIT = 2
LONGEST_REASON = 300  # characters of the server's own message


class Connection:
    def __init__(self, settings: Settings) -> None:
        self._database = settings.neo4j_database
        self.address = settings.neo4j_uri.rpartition("@")[2]
        with self._explained():
            parts = urlsplit(settings.neo4j_uri)
            if not parts.scheme.startswith(("bolt", "neo4j")) or parts.port == 0:
                raise self._bad_address()
            self._driver = GraphDatabase.driver(
                settings.neo4j_uri,
                auth=(settings.neo4j_username, settings.neo4j_password.get_secret_value()),
                max_transaction_retry_time=RETRY_SECONDS,
                connection_timeout=CONNECT_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            try:
                self._driver.verify_connectivity()
            except Exception:
                self._driver.close()
                raise

    @contextmanager
    def session(self) -> Iterator[Session]:
        # Shared bookmarks let a read on a cluster see the write that came before it.
        bookmarks = self._driver.execute_query_bookmark_manager
        with self._explained(), self._driver.session(database=self._database, bookmark_manager=bookmarks) as session:
            yield session

    def read(
        self, statement: str, parameters: Mapping[str, Any] | None = None, timeout: float | None = None
    ) -> list[dict[str, Any]]:
        @unit_of_work(timeout=timeout)
        def work(tx: ManagedTransaction) -> list[dict[str, Any]]:
            return [dict(record) for record in tx.run(statement, dict(parameters or {}))]

        with self.session() as session:
            return session.execute_read(work)

    def write(self, work: Callable[[ManagedTransaction], T]) -> T:
        with self.session() as session:
            return session.execute_write(work)

    def run(self, statement: str, **parameters: Any) -> None:
        self.write(lambda tx: tx.run(statement, parameters).consume())

    @contextmanager
    def holding(self, statement: str, **parameters: Any) -> Iterator[None]:
        """Runs a statement in a transaction that stays open meanwhile, and is never committed."""

        # The driver retries only the transactions that it ends itself.
        @retry(
            retry=retry_if_exception_type(TransientError),
            wait=wait_random_exponential(FIRST_WAIT, LONGEST_WAIT),
            stop=stop_after_delay(RETRY_SECONDS),
            reraise=True,
        )
        def begin(session: Session) -> Transaction:
            tx = session.begin_transaction(timeout=0)
            try:
                tx.run(statement, parameters).consume()
            except TransientError:
                tx.close()  # a session holds one at a time
                raise
            return tx

        with self.session() as session:
            tx = begin(session)
            try:
                self.run("RETURN 1")  # for the leader's bookmark, so that reads see what the last holder wrote
                yield
            finally:
                with suppress(DriverError, Neo4jError):  # a lost connection has ended it already
                    tx.rollback()

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except AuthError:
            raise StoreError("Neo4j at {address} refused the user name or password.", address=self.address) from None
        except ConfigurationError:
            raise self._bad_address() from None
        except TransientError as error:
            raise StoreError(
                "Neo4j is running, but could not do this just now. Try again. It says: {reason}",
                reason=str(error.message)[:LONGEST_REASON],
            ) from None
        except DriverError:
            if AURA_DOMAIN in self.address:
                raise StoreError(
                    "Aura at {address} cannot be reached. If it has been paused, resume it in Aura's console.",
                    address=self.address,
                ) from None
            raise StoreError("Neo4j at {address} cannot be reached. Is it running?", address=self.address) from None
        except Neo4jError as error:
            raise StoreError("Neo4j reported an error: {reason}", reason=str(error.message)[:LONGEST_REASON]) from None
        except ValueError:
            if hasattr(self, "_driver"):
                raise
            raise self._bad_address() from None

    def _bad_address(self) -> StoreError:
        return StoreError("NEO4J_URI must look like neo4j://host:7687, with no user name or path.")
