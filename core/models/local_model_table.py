"""The local models, and the vector models that need more than their name and their own files."""

from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from ..base.digests import digest

DEFAULT_LOCAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
PHRASE_FINDERS = {"en": "distilbert/distilbert-base-cased-distilled-squad"}  # by language
MEGABYTES = {DEFAULT_LOCAL_MODEL: 480, RERANKER: 490, PHRASE_FINDERS["en"]: 260}
# What was measured, so that a change on the hub changes no result. Other models are taken as they stand.
REVISIONS = {
    DEFAULT_LOCAL_MODEL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    RERANKER: "1427fd652930e4ba29e8149678df786c240d8825",
    PHRASE_FINDERS["en"]: "564e9b582944a57a3e586bbb98fd6f0a4118db7f",
}
WITHOUT_USAGE_FILES = (RERANKER, *PHRASE_FINDERS.values())
LOCAL = "local:"  # begins the stored name of vectors that were made on this machine


@dataclass(frozen=True)
class Prefixes:
    """What a model was trained to see before a question, and before a passage."""

    query: str = ""
    passage: str = ""


SEARCH_INSTRUCTION = "Represent this sentence for searching relevant passages: "
# By a part of the name, on this machine or on a server.
VECTOR_MODELS = {
    "e5-": Prefixes("query: ", "passage: "),
    "nomic-embed-text": Prefixes("search_query: ", "search_document: "),
    "ruri-v3": Prefixes("検索クエリ: ", "検索文書: "),
    "ruri-": Prefixes("クエリ: ", "文章: "),
    "mxbai-embed-large": Prefixes(SEARCH_INSTRUCTION),
    "-en-v1.5": Prefixes(SEARCH_INSTRUCTION),  # BGE
}


def prefixes_for(model: str) -> Prefixes | None:
    name = model.replace("\\", "/").rstrip("/").rpartition("/")[2].lower()
    return next((prefixes for part, prefixes in VECTOR_MODELS.items() if part in name), None)


def folder_of(model: str) -> Path:
    """Where it is kept, once it has been downloaded."""
    name = model.rpartition("/")[2] if model == DEFAULT_LOCAL_MODEL else f"model-{digest(model)}"
    return user_cache_path("yomitoki", appauthor=False) / name


def is_local(embedder: str) -> bool:
    return embedder.startswith(LOCAL)
