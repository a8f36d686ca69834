import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from core.base.errors import ModelError
from core.base.settings import UNPREFIXED
from core.library.api import Library
from core.models import request_runner as model_server
from core.models.local_encoder import local_encoder
from core.models.local_model_table import DEFAULT_LOCAL_MODEL
from core.samples import STORIES
from core.sources import aozora_catalogue
from support import lacking
from support.cassandra_server import CassandraNode
from support.family import STORY
from support.neo4j_server import PASSWORD, Neo4jServer
from support.scripted import Raw, Scripted

SERVERS = ("neo4j", "cassandra")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
for name in [name for name in os.environ if name.lower().startswith((*UNPREFIXED, "yomitoki_"))]:
    if name != "YOMITOKI_TEST_EVERYTHING":
        del os.environ[name]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a library of its own, and sees none of the developer's settings."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("YOMITOKI_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("YOMITOKI_EMBEDDINGS", "none")
    monkeypatch.setattr(model_server, "FIRST_WAIT", 0.01)
    return tmp_path / "home"


@pytest.fixture
def library():
    with Library() as empty:
        yield empty


@pytest.fixture(scope="session")
def sample_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for story in STORIES:
            Library(folder).add(story.name, data=story.read_bytes())
    return folder


@pytest.fixture
def samples(home, sample_home):
    shutil.copytree(sample_home, home, dirs_exist_ok=True)
    return Library()


@pytest.fixture
def server():
    scripted = Scripted()
    yield scripted
    scripted.close()


@pytest.fixture
def model(server, monkeypatch):
    """The scripted server, set up as the chat model."""
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "environment-key")
    return server


@pytest.fixture
def site(server, monkeypatch, tmp_path):
    """The scripted server as Aozora Bunko and Project Gutenberg, serving its `pages`."""
    server.pages = {}
    server.reply = lambda request: server.pages.get(request.path, Raw(404, b""))
    for name in ("YOMITOKI_AOZORA_URL", "YOMITOKI_GUTENBERG_URL"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{server.port}")
    monkeypatch.setattr(aozora_catalogue, "cache_file", lambda: tmp_path / "catalogue.zip")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))  # for an app in another process
    return server


@pytest.fixture
def modelled(model, samples):
    return Library()


@pytest.fixture
def local_vectors(monkeypatch):
    try:
        local_encoder(DEFAULT_LOCAL_MODEL).encode(["test"])
    except ModelError:
        lacking("to download the vector model")
    monkeypatch.setenv("YOMITOKI_EMBEDDINGS", "local")


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    running = Neo4jServer(tmp_path_factory.mktemp("neo4j"))
    yield running
    running.kill()


@pytest.fixture
def neo4j(neo4j_server, monkeypatch):
    neo4j_server.query("MATCH (n) DETACH DELETE n")
    monkeypatch.setenv("NEO4J_URI", neo4j_server.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", PASSWORD)
    return neo4j_server


@pytest.fixture(scope="session")
def cassandra_server(tmp_path_factory):
    running = CassandraNode(tmp_path_factory.mktemp("cassandra"))
    yield running
    running.kill()


@pytest.fixture
def cassandra(cassandra_server, monkeypatch):
    cassandra_server.empty()
    monkeypatch.setenv("CASSANDRA_HOSTS", cassandra_server.address)
    return cassandra_server


@pytest.fixture(params=["sqlite", *(pytest.param(name, marks=getattr(pytest.mark, name)) for name in SERVERS)])
def any_store(request):
    if request.param in SERVERS:
        request.getfixturevalue(request.param)
    return request.param


@pytest.fixture
def greys(library):
    """A library with the one book "Greys"."""
    library.add("Greys.txt", data=STORY.encode())
    return library
