"""Real Cassandra nodes on loopback."""

import atexit
import json
import subprocess

from cassandra.cluster import Cluster

from support import free_port, wait_for
from support.maven import jars_of

KEYSPACE = "yomitoki"
EXPORTED = [
    *(f"java.base/{name}" for name in ("jdk.internal.misc", "jdk.internal.ref", "sun.nio.ch", "java.lang.ref")),
    "java.management.rmi/com.sun.jmx.remote.internal.rmi",
    *(f"java.rmi/sun.rmi.{name}" for name in ("registry", "server")),
    "java.sql/java.sql",
    "jdk.unsupported/sun.misc",
]
OPENED = [
    *(f"java.base/java.{name}" for name in ("io", "nio", "lang", "lang.module", "lang.reflect", "math", "net")),
    *(f"java.base/java.{name}" for name in ("util", "util.concurrent", "util.concurrent.atomic")),
    *(f"java.base/jdk.internal.{name}" for name in ("loader", "ref", "reflect", "math", "module", "util.jar")),
    "java.base/sun.nio.ch",
    "jdk.management/com.sun.management.internal",
]
LOGGING = """<configuration>
  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%d %level %msg%n</pattern></encoder>
  </appender>
  <root level="INFO"><appender-ref ref="out"/></root>
</configuration>"""


class CassandraNode:
    """The nodes of one cluster share their ports, and differ in the last number of their address."""

    def __init__(self, home, number=1, seed=None, heap="2g", **settings):
        self.home = home
        self.host = f"127.0.0.{number}"
        self.port = seed.port if seed else free_port()
        self.gossip_port = seed.gossip_port if seed else free_port()
        self.address = f"{self.host}:{self.port}"
        self.heap = heap
        seeds = [{"seeds": f"127.0.0.1:{self.gossip_port}"}]
        usual = {
            "cluster_name": "tests",
            "initial_token": str((number - 2) * 2**64 // 3),
            "auto_bootstrap": False,
            "partitioner": "org.apache.cassandra.dht.Murmur3Partitioner",
            "endpoint_snitch": "SimpleSnitch",
            "seed_provider": [{"class_name": "org.apache.cassandra.locator.SimpleSeedProvider", "parameters": seeds}],
            "listen_address": self.host,
            "rpc_address": self.host,
            "storage_port": self.gossip_port,
            "native_transport_port": self.port,
            "commitlog_sync": "periodic",
            "commitlog_sync_period": "10000ms",
            "auto_snapshot": False,
        }
        home.mkdir(exist_ok=True)
        (home / "cassandra.yaml").write_text(json.dumps(usual | settings))
        (home / "logback.xml").write_text(LOGGING)
        self._cluster = None
        self.start()

    def start(self):
        jars = jars_of("cassandra")
        properties = {
            "cassandra.config": (self.home / "cassandra.yaml").as_uri(),
            "cassandra.storagedir": self.home,
            "cassandra-foreground": "yes",
            "cassandra.skip_wait_for_gossip_to_settle": 0,
            "cassandra.ring_delay_ms": 1000,
            "cassandra.superuser_setup_delay_ms": 0,
            "logback.configurationFile": self.home / "logback.xml",
        }
        command = [
            *("java", f"-Xmx{self.heap}", f"-javaagent:{next(jars.glob('jamm-*.jar'))}", "-cp", f"{jars}/*"),
            *(f"--add-exports={name}=ALL-UNNAMED" for name in EXPORTED),
            *(f"--add-opens={name}=ALL-UNNAMED" for name in OPENED),
            *(f"-D{name}={value}" for name, value in properties.items()),
            "org.apache.cassandra.service.CassandraDaemon",
        ]
        with (self.home / "log").open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        atexit.register(self.process.kill)
        wait_for(lambda: self.has_logged("Startup complete") or self.process.poll() is not None, 300)
        assert self.process.poll() is None, (self.home / "log").read_text()[-3000:]

    def has_logged(self, words):
        return words in (self.home / "log").read_text()

    def sees(self, other):
        about_it = [line for line in (self.home / "log").read_text().splitlines() if f"/{other.host}:" in line]
        changes = [line for line in about_it if " is now " in line and line.endswith(("UP", "DOWN"))]
        return other is self or (bool(changes) and changes[-1].endswith("UP"))

    def kill(self):
        if self._cluster:
            self._cluster.shutdown()
            self._cluster = None
        self.process.kill()
        self.process.wait()

    def query(self, statement, *values):
        if not self._cluster:
            self._cluster = Cluster([self.host], self.port)
            self._session = self._cluster.connect()
        return [row._asdict() for row in self._session.execute(statement, values, timeout=60)]

    def tables(self):
        rows = self.query("SELECT table_name FROM system_schema.tables WHERE keyspace_name = %s", KEYSPACE)
        return [row["table_name"] for row in rows]

    def rows(self, table):
        return self.query(f"SELECT * FROM {KEYSPACE}.yomitoki_{table}")

    def empty(self):
        for table in self.tables():
            self.query(f"TRUNCATE {KEYSPACE}.{table}")
        self.query("TRUNCATE system.paxos")
