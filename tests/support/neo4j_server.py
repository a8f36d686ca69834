"""A real Neo4j on loopback, run from the jars that its makers publish for Maven."""

import atexit
import subprocess

from neo4j import GraphDatabase

from support import free_port, wait_for
from support.maven import jars_of

PASSWORD = "only-for-tests"


class Neo4jServer:
    def __init__(self, home):
        self.home = home
        port = free_port()
        self.uri = f"bolt://127.0.0.1:{port}"
        (home / "neo4j.conf").write_text(
            f"server.bolt.enabled=true\nserver.bolt.listen_address=127.0.0.1:{port}\n"
            f"server.bolt.advertised_address=127.0.0.1:{port}\nserver.http.enabled=false\n"
            "dbms.usage_report.enabled=false\nserver.memory.pagecache.size=512m\n"
            "db.tx_log.preallocate=false\ndbms.security.auth_enabled=true\ndbms.security.auth_max_failed_attempts=0\n"
        )
        self.start()
        with GraphDatabase.driver(self.uri, auth=("neo4j", "neo4j")) as driver:
            change = "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new"
            driver.execute_query(change, new=PASSWORD, database_="system")

    def start(self):
        opened = [f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in ("java.nio", "java.io", "sun.nio.ch")]
        jars = jars_of("neo4j")
        command = ["java", "-Xmx2g", *opened, "-cp", f"{jars}/*", "org.neo4j.server.CommunityEntryPoint"]
        log = self.home / "logs" / "neo4j.log"
        log.unlink(missing_ok=True)
        self.process = subprocess.Popen([*command, f"--home-dir={self.home}", f"--config-dir={self.home}"])
        atexit.register(self.process.kill)
        wait_for(lambda: (log.exists() and "Started." in log.read_text()) or self.process.poll() is not None, 180)
        assert self.process.poll() is None, "Neo4j did not start"

    def kill(self):
        self.process.kill()
        self.process.wait()

    def query(self, statement, **values):
        with GraphDatabase.driver(self.uri, auth=("neo4j", PASSWORD), notifications_min_severity="OFF") as driver:
            return [record.data() for record in driver.execute_query(statement, values).records]
