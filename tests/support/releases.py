"""Libraries as a release stored them. `python -m support.releases`, in tests/, adds those of a new format."""

import base64
import gzip
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from core.evaluation import UserEvaluation
from core.library.api import Library
from core.store import FILE_NAME
from core.store.migrations import FORMAT_VERSION
from core.users.conversations import Request, new_id
from support import ROOT, wait_for
from support.cassandra_server import KEYSPACE, CassandraNode
from support.files import aozora
from support.neo4j_server import PASSWORD, Neo4jServer
from support.scripted import Scripted
from support.serials import add, serial

FOLDER = ROOT / "tests" / "releases"
CHAPTERS = [
    "　峠《とうげ》の茶屋で、太郎は言った。太郎の妻の春子は笑った。太郎は答えた。春子は頷いた。",
    "　旅の人が来て、団子を三本買った。春子は尋ねた。太郎は叫んだ。",
]
TEXT = aozora("\n\n".join(f"{number}\n{body}" for number, body in zip("一二", CHAPTERS, strict=True)))


def fill(library, model):
    library.accounts.join("", "ann", "her own")
    reader = library.for_account("password:ann")
    book = reader.access.add("峠.txt", data=TEXT.encode("cp932"))[0].book.id
    model.in_turn({"entities": [{"name": "旅の人", "description": "団子の客"}]})
    library.build(book)
    library.embed(book)
    reader.corrections(book).rename(library.graph(book).by_form["春子"], "おかみ")
    evaluation = UserEvaluation(reader)
    key = evaluation.sets.add_file("問題.csv", "質問,正解,根拠\n団子は何本？,三本,団子を三本買った\n".encode())
    evaluation.sets.share(key, True)
    run = evaluation.start_run(key, ["keyword"])
    wait_for(lambda: not run.active)
    library.shared.allowance_of(reader.user.id).set_limit(900_000)
    reader.editor.set_private(book, True)
    reader.reading.set_guard(book, 30)
    talk = new_id()
    for question, strategy in (("「太郎」は何回？", "auto"), ("団子", "keyword")):
        reader.chats.ask(talk, Request(question, strategy))
        reader.chats.wait(talk, 60)


def fill_grown(library):
    """What format 4 adds: an update that can be undone, joined volumes, and a note."""
    first = add(library, serial(2)).book.id
    add(library, serial(1, title="The Mill", seed="mill"), "mill.txt")
    library.join([first, "The Mill"], title="Both")
    library.add_note(first, 12, 24, "A greeting")
    add(library, serial(2, title="The Ford", seed="ford"), "ford.txt")
    add(library, serial(3, title="The Ford", seed="ford"), "ford.txt")


def dump_cassandra(server):
    rows = {table: server.query(f"SELECT JSON * FROM {KEYSPACE}.{table}") for table in server.tables()}
    schema = [row["create_statement"] for row in server.query(f"DESCRIBE KEYSPACE {KEYSPACE}")]
    return json.dumps(
        {"schema": schema, "rows": {table: [one["json"] for one in rows[table]] for table in rows}}
    ).encode()


def load_cassandra(server, data):
    """A book's row has the number of its change as its timestamp, so all rows get one that is below any."""
    dump = json.loads(data)
    server.query(f"DROP KEYSPACE IF EXISTS {KEYSPACE}")
    for statement in dump["schema"]:
        server.query(statement)
    for table, rows in dump["rows"].items():
        for row in rows:
            server.query(f"INSERT INTO {KEYSPACE}.{table} JSON %s DEFAULT UNSET USING TIMESTAMP 1", row)


def dump_neo4j(server):
    schema = server.query("SHOW CONSTRAINTS YIELD createStatement AS s") + server.query(
        "SHOW INDEXES YIELD name, owningConstraint, createStatement AS s "
        "WHERE owningConstraint IS NULL AND name STARTS WITH 'yomitoki' RETURN s"
    )
    dump = {
        "schema": [row["s"] for row in schema],
        "nodes": server.query("MATCH (n) RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS values"),
        "links": server.query(
            "MATCH (a)-[r]->(b) RETURN elementId(a) AS a, elementId(b) AS b, type(r) AS type, properties(r) AS values"
        ),
    }
    return json.dumps(dump, default=lambda data: {"bytes": base64.b64encode(data).decode()}).encode()


def load_neo4j(server, data):
    dump = json.loads(data, object_hook=lambda value: base64.b64decode(value["bytes"]) if "bytes" in value else value)
    for plural, kind in (("CONSTRAINTS", "CONSTRAINT"), ("INDEXES", "INDEX")):
        for row in server.query(f"SHOW {plural} YIELD name WHERE name STARTS WITH 'yomitoki'"):
            server.query(f"DROP {kind} {row['name']}")
    for statement in dump["schema"]:
        server.query(statement)
    server.query("UNWIND $nodes AS row CREATE (n:$(row.labels)) SET n = row.values, n.was = row.id", **dump)
    link = "MATCH (a {was: row.a}), (b {was: row.b}) CREATE (a)-[r:$(row.type)]->(b) SET r = row.values"
    server.query(f"UNWIND $links AS row {link}", **dump)
    server.query("MATCH (n) REMOVE n.was")
    server.query("CALL db.awaitIndexes()")


def write_fixtures(local, name, neo4j, cassandra):
    neo4j.query("MATCH (n) DETACH DELETE n")
    cassandra.empty()
    for settings in ({"neo4j_uri": neo4j.uri, "neo4j_password": PASSWORD}, {"cassandra_hosts": cassandra.address}):
        with Library(local.settings.home, **settings) as shared:
            shared.maintenance.copy_from(local.store)
    sqlite = (local.settings.home / FILE_NAME).read_bytes()
    for store, data in (("sqlite", sqlite), ("neo4j", dump_neo4j(neo4j)), ("cassandra", dump_cassandra(cassandra))):
        with (FOLDER / f"{store}-{name}-{FORMAT_VERSION}.gz").open("xb") as file:
            file.write(gzip.compress(data))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        model = Scripted()
        servers = Neo4jServer(Path(folder)), CassandraNode(Path(folder, "cassandra"))
        usual = Library(Path(folder, "usual"), openai_base_url=model.url, model="m", embeddings="local")
        fill(usual, model)
        write_fixtures(usual, "format", *servers)
        grown = Library(Path(folder, "grown"), embeddings="none")
        fill_grown(grown)
        write_fixtures(grown, "grown", *servers)
        for server in servers:
            server.kill()
