"""The connection to Cassandra: prepared statements at quorum, and plain words for what goes wrong."""

import logging
import ssl
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit
from zipfile import BadZipFile

from cassandra import (
    AuthenticationFailed,
    ConsistencyLevel,
    CoordinationFailure,
    DriverException,
    OperationTimedOut,
    Timeout,
    Unavailable,
    UnresolvableContactPoints,
)
from cassandra.auth import PlainTextAuthProvider
from cassandra.cluster import EXEC_PROFILE_DEFAULT, Cluster, ExecutionProfile, NoHostAvailable
from cassandra.connection import ConnectionBusy, ConnectionException
from cassandra.policies import (
    DCAwareRoundRobinPolicy,
    ExponentialReconnectionPolicy,
    TokenAwarePolicy,
)
from cassandra.pool import NoConnectionsAvailable
from cassandra.protocol import ErrorMessage, OverloadedErrorMessage
from cassandra.query import BatchStatement, BatchType, tuple_factory
from tenacity import Retrying, retry_if_exception, stop_after_delay, wait_random_exponential

from ...base.errors import StoreError
from ...base.settings import Settings

Row = tuple[Any, ...]
Statement = Any  # the driver has no type annotations
USUAL_PORT = 9042
PROTOCOL = 4  # which Astra speaks too
COPIES = 3  # of each row, in a keyspace that we create
AT_ONCE = 32  # requests in flight for one caller
ROWS_A_BATCH = 100
ROWS_A_PAGE = 500
LONGEST_REASON = 300  # characters of the server's own message
# In seconds.
CONNECT_SECONDS = 10
REQUEST_SECONDS = 15
SCHEMA_SECONDS = 60
RETRY_SECONDS = 30  # a cluster takes about 20 to agree that a node is down
FIRST_WAIT = 0.05
LONGEST_WAIT = 2
BUSY = (ConnectionBusy, NoConnectionsAvailable, OverloadedErrorMessage)
TRANSIENT = (Timeout, OperationTimedOut, CoordinationFailure, *BUSY)
FAILURES = (DriverException, NoHostAvailable, ConnectionException, ErrorMessage)

# The driver logs a traceback for each node that it misses. What cannot be done is reported as an error of ours.
logging.getLogger("cassandra").setLevel(logging.CRITICAL)


class _QueueingSocket(Cluster.connection_class):  # type: ignore[misc]
    """The driver refuses a request while its socket is full, and never gets that request's stream id back.

    This one queues it, which AT_ONCE keeps within bounds.
    """

    _socket_writable = property(lambda self: True, lambda self, value: None)


class Connection:
    """Every statement that runs here may run twice."""

    def __init__(self, settings: Settings) -> None:
        self._keyspace = settings.cassandra_keyspace
        self._prepared: dict[str, Any] = {}
        self._where = settings.cassandra_hosts or "Astra DB"
        self.address = f"{self._where}/{self._keyspace}"
        with self._explained():
            self._cluster = _cluster(settings)
            try:
                self._session = self._cluster.connect()
                self._session.default_fetch_size = ROWS_A_PAGE
                self._use_keyspace()
            except Exception:
                self.close()
                raise

    def _use_keyspace(self) -> None:
        if self._keyspace not in self._cluster.metadata.keyspaces:
            centres = [host.datacenter for host in self._cluster.metadata.all_hosts()]
            copies = {centre: str(min(centres.count(centre), COPIES)) for centre in centres}
            replication = self._session.encoder.cql_encode_all_types({"class": "NetworkTopologyStrategy", **copies})
            self.define(f'CREATE KEYSPACE IF NOT EXISTS "{self._keyspace}" WITH replication = {replication}')
        self._session.set_keyspace(self._keyspace)

    def has_table(self, table: str) -> bool:
        statement = "SELECT table_name FROM system_schema.tables WHERE keyspace_name = ? AND table_name = ?"
        return bool(self.run_on_one(statement, self._keyspace, table))

    def define(self, statement: str) -> None:
        """Every process sends it to the same node. Two nodes that create one table give it two identities."""
        with self._explained():
            for attempt in _retrying(lambda error: isinstance(error, NoHostAvailable)):  # it may not be connected yet
                with attempt:
                    running = [host for host in self._cluster.metadata.all_hosts() if host.is_up is not False]
                    first = min(running, key=lambda host: host.host_id, default=None)
                    self._session.execute(statement, timeout=SCHEMA_SECONDS, host=first)

    def bound(self, statement: str, *values: object) -> Statement:
        if statement not in self._prepared:
            with self._explained():
                self._prepared[statement] = _retrying()(self._session.prepare, statement)
        return self._prepared[statement].bind(values)

    def batches(self, statement: str, rows: Sequence[Row]) -> Iterator[Statement]:
        """For rows of one partition."""
        for at in range(0, len(rows), ROWS_A_BATCH):
            batch = BatchStatement(BatchType.UNLOGGED)
            for row in rows[at : at + ROWS_A_BATCH]:
                batch.add(self.bound(statement, *row))
            yield batch

    def run(self, statement: str, *values: object) -> list[Row]:
        return self.run_all([self.bound(statement, *values)])[0]

    def run_on_one(self, statement: str, *values: object) -> list[Row]:
        """For what Cassandra does not answer at quorum."""
        bound = self.bound(statement, *values)
        bound.consistency_level = ConsistencyLevel.LOCAL_ONE
        return self.run_all([bound])[0]

    def run_all(self, statements: Iterable[Statement]) -> list[list[Row]]:
        """Side by side, in no order. It gives the rows of each."""
        every = list(statements)
        results: dict[int, list[Row]] = {}
        with self._explained():
            for first in range(0, len(every), AT_ONCE):
                _retrying()(self._run_together, dict(enumerate(every[first : first + AT_ONCE], first)), results)
        return [results[number] for number in range(len(every))]

    def _run_together(self, numbered: dict[int, Statement], results: dict[int, list[Row]]) -> None:
        """Only those that lack a result, or large ones that fill the connection would fill it again."""
        lacking = {number: statement for number, statement in numbered.items() if number not in results}
        sent = {number: self._session.execute_async(statement) for number, statement in lacking.items()}
        failures = []
        for number, future in sent.items():
            try:
                results[number] = list(future.result())
            except FAILURES as error:
                failures.append(error)
        if failures:
            raise failures[0]

    def timestamp(self) -> int:
        """Cassandra keeps the write that has the latest."""
        return int(self._cluster.timestamp_generator())

    def close(self) -> None:
        self._cluster.shutdown()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> StoreError:
        causes = _causes(error)
        if any(isinstance(cause, AuthenticationFailed) for cause in causes):
            return StoreError("Cassandra at {address} refused the user name or password.", address=self._where)
        if any(isinstance(cause, (Unavailable, Timeout)) for cause in causes):
            return StoreError(
                "Too few of Cassandra's nodes answer to make a quorum. Start those that are down, and try again."
            )
        if any(isinstance(cause, ssl.SSLError) or "SSL" in str(cause) for cause in causes):
            return StoreError(
                "No secure connection to Cassandra at {address} could be made. "
                "Check CASSANDRA_TLS and CASSANDRA_CA_FILE, and that its certificate bears this address.",
                address=self._where,
            )
        if isinstance(error, (NoHostAvailable, UnresolvableContactPoints, OperationTimedOut, ConnectionException)):
            return StoreError(
                "Cassandra at {address} cannot be reached. Is it running? If it requires TLS, set CASSANDRA_TLS.",
                address=self._where,
            )
        return StoreError("Cassandra reported an error: {reason}", reason=str(error)[:LONGEST_REASON])


def _causes(error: BaseException) -> list[BaseException]:
    """What each node that was tried has said."""
    return list(dict(error.errors).values()) if isinstance(error, NoHostAvailable) else [error]


def _may_pass(error: BaseException) -> bool:
    """One connection that broke may, but not those to every node."""
    return isinstance(error, ConnectionException) or any(isinstance(cause, TRANSIENT) for cause in _causes(error))


def _retrying(is_worth_it: Callable[[BaseException], bool] = _may_pass) -> Retrying:
    return Retrying(
        retry=retry_if_exception(is_worth_it),
        wait=wait_random_exponential(FIRST_WAIT, LONGEST_WAIT),
        stop=stop_after_delay(RETRY_SECONDS),
        reraise=True,
    )


def _cluster(settings: Settings) -> Any:
    profile = ExecutionProfile(
        load_balancing_policy=TokenAwarePolicy(DCAwareRoundRobinPolicy()),
        consistency_level=ConsistencyLevel.QUORUM,
        serial_consistency_level=ConsistencyLevel.SERIAL,
        request_timeout=REQUEST_SECONDS,
        row_factory=tuple_factory,
    )
    usual = {
        "execution_profiles": {EXEC_PROFILE_DEFAULT: profile},
        "connection_class": _QueueingSocket,
        "protocol_version": PROTOCOL,
        "connect_timeout": CONNECT_SECONDS,
        "reconnection_policy": ExponentialReconnectionPolicy(FIRST_WAIT, LONGEST_WAIT, max_attempts=None),
        "monitor_reporting_enabled": False,
    }
    return _astra(settings, usual) if settings.astra_db_secure_bundle_path else _own_nodes(settings, usual)


def _astra(settings: Settings, usual: dict[str, Any]) -> Any:
    token = PlainTextAuthProvider("token", settings.astra_db_application_token.get_secret_value())
    bundle = {"secure_connect_bundle": settings.astra_db_secure_bundle_path}
    try:
        return Cluster(cloud=bundle, auth_provider=token, **usual)
    except (OSError, BadZipFile, ValueError, KeyError) as error:
        raise StoreError(
            "ASTRA_DB_SECURE_BUNDLE_PATH does not name a secure connect bundle: {reason}", reason=str(error)
        ) from None


def _own_nodes(settings: Settings, usual: dict[str, Any]) -> Any:
    hosts, port = _hosts_and_port(settings.cassandra_hosts)
    password = settings.cassandra_password.get_secret_value()
    user = PlainTextAuthProvider(settings.cassandra_username, password) if settings.cassandra_username else None
    if not (settings.cassandra_tls or settings.cassandra_ca_file):
        return Cluster(hosts, port, auth_provider=user, **usual)
    try:
        context = ssl.create_default_context(cafile=settings.cassandra_ca_file or None)
    except OSError as error:
        raise StoreError("CASSANDRA_CA_FILE cannot be read: {reason}", reason=str(error)) from None
    return Cluster(hosts, port, auth_provider=user, ssl_context=context, **usual)


def _hosts_and_port(setting: str) -> tuple[list[str], int]:
    """The driver reaches the nodes that it discovers on the same port."""
    misspelt = StoreError("CASSANDRA_HOSTS must look like host1,host2 or host1:9042,host2:9042, with one port for all.")
    try:
        addresses = [urlsplit(f"//{address}") for address in setting.replace(",", " ").split()]
        ports = {address.port for address in addresses} - {None}
    except ValueError:
        raise misspelt from None
    if not addresses or len(ports) > 1 or any(not one.hostname or one.path or "@" in one.netloc for one in addresses):
        raise misspelt
    return [str(address.hostname) for address in addresses], next(iter(ports), None) or USUAL_PORT
