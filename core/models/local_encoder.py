"""The one runner for models on this machine."""

import json
import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.errors import ModelError
from ..base.types import Progress
from .table import Prefixes

BATCH = 8  # small, so that a question never waits long behind a book
RETRY_SECONDS = 300


@dataclass(frozen=True)
class Usage:
    """The defaults are the default model's."""

    first_token: bool = False  # stands for the text, in place of the mean of all
    tokens: int = 128
    query: str = ""
    passage: str = ""


class LocalEncoder:
    def __init__(self, model: str) -> None:
        self._model = model
        self._lock = threading.Lock()
        self._loaded: tuple[Any, Any, Usage] | None = None
        self._failed: tuple[float, ModelError] | None = None

    def prefixes(self) -> Prefixes:
        usage = self._load()[2]
        return Prefixes(usage.query, usage.passage)

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self._run(texts, self._load()[2].first_token)

    def score(self, question: str, passages: Sequence[str]) -> NDArray[np.float32]:
        """For a cross-encoder: how well each passage answers."""
        from .converting import HEAD_FILE, folder_of

        states = self._run([(question, passage) for passage in passages], first_token=True)
        with np.load(folder_of(self._model) / HEAD_FILE) as head:
            hidden = np.tanh(states @ head["classifier.dense.weight"].T + head["classifier.dense.bias"])
            scores: NDArray[np.float32] = hidden @ head["classifier.out_proj.weight"][0]
        return scores

    def is_downloaded(self) -> bool:
        from .converting import folder_of

        return folder_of(self._model).exists()

    def download(self, progress: Progress) -> None:
        self._failed = None
        self._load(progress)

    def _run(self, inputs: Sequence[str | tuple[str, str]], first_token: bool) -> NDArray[np.float32]:
        tokenizer, encoder, _ = self._load()
        ids = [encoded.ids for encoded in tokenizer.encode_batch(list(inputs))]
        order = sorted(range(len(ids)), key=lambda at: len(ids[at]))  # batches of one length need no padding

        def encode_batch(batch: list[int]) -> list[NDArray[np.float32]]:
            states = np.array(encoder.forward_batch([ids[at] for at in batch]).last_hidden_state)
            lengths = [1 if first_token else len(ids[at]) for at in batch]
            return [state[:length].mean(axis=0) for length, state in zip(lengths, states, strict=True)]

        with ThreadPoolExecutor(_cores()) as pool:
            batches = pool.map(encode_batch, [order[at : at + BATCH] for at in range(0, len(order), BATCH)])
            vectors = np.array([vector for batch in batches for vector in batch], np.float32)
        return vectors[np.argsort(order)]

    def _load(self, progress: Progress | None = None) -> tuple[Any, Any, Usage]:
        with self._lock:
            if self._failed and time.monotonic() - self._failed[0] < RETRY_SECONDS:
                raise self._failed[1]
            if self._loaded is None:
                try:
                    self._loaded = _open(self._model, progress)
                except Exception as error:  # the hub, the network and the disk each raise their own
                    failure = ModelError(
                        "The local model {model} could not be loaded ({reason}). Everything else works without it.",
                        model=self._model,
                        reason=error.message if isinstance(error, ModelError) else type(error).__name__,
                    )
                    self._failed = time.monotonic(), failure
                    raise failure from error
            return self._loaded


@cache
def local_encoder(model: str) -> LocalEncoder:
    """One for each model in a process. Nothing is loaded until it is used."""
    return LocalEncoder(model)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _open(model: str, progress: Progress | None) -> tuple[Any, Any, Usage]:
    import ctranslate2
    from tokenizers import Tokenizer

    from .converting import USAGE_FILE, converted

    folder = converted(model, progress)
    usage = Usage(**json.loads((folder / USAGE_FILE).read_text("utf-8"))) if (folder / USAGE_FILE).exists() else Usage()
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(usage.tokens)
    return (
        tokenizer,
        ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=_cores(), intra_threads=1),
        usage,
    )
