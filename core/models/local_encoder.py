"""The one runner for models on this machine."""

import json
import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.book import Range
from ..base.errors import ModelError
from ..base.progress import Progress
from .local_model_table import Prefixes, folder_of

Floats = NDArray[np.float32]
LONGEST_PHRASE = 20  # tokens
BATCH = 8  # small, so that a question never waits long behind a book
RETRY_SECONDS = 300


@dataclass(frozen=True)
class ModelUse:
    """The defaults are the default model's."""

    first_token: bool = False  # stands for the text, in place of the mean of all
    tokens: int = 128
    query: str = ""
    passage: str = ""


class _LoadedModel(NamedTuple):
    tokenizer: Any
    encoder: Any
    usage: ModelUse


class _LoadFailure(NamedTuple):
    time: float
    error: ModelError


class LocalEncoder:
    def __init__(self, model: str) -> None:
        self._model = model
        self._lock = threading.Lock()
        self._loaded: _LoadedModel | None = None
        self._failed: _LoadFailure | None = None

    def prefixes(self) -> Prefixes:
        usage = self._load().usage
        return Prefixes(usage.query, usage.passage)

    def encode(self, texts: Sequence[str]) -> Floats:
        first_token = self._load().usage.first_token
        return np.array([states[0] if first_token else states.mean(axis=0) for _, states in self._run(texts)])

    def score(self, question: str, passages: Sequence[str]) -> Floats:
        """For a cross-encoder: how well each passage answers."""
        firsts = np.array([states[0] for _, states in self._run([(question, passage) for passage in passages])])
        head = self._head
        hidden = np.tanh(firsts @ head["classifier.dense.weight"].T + head["classifier.dense.bias"])
        scores: Floats = hidden @ head["classifier.out_proj.weight"][0]
        return scores

    def phrases(self, question: str, passages: Sequence[str]) -> list[tuple[Range, float]]:
        """For a model trained on SQuAD: the words of each passage that answer best, and how well they do."""
        found = []
        for encoded, states in self._run([(question, passage) for passage in passages]):
            own = [at for at, part in enumerate(encoded.sequence_ids) if part == 1]
            if not own:  # only characters that the model has no token for
                found.append(((0, 0), -np.inf))
                continue
            starts, ends = (states[own] @ self._head["qa_outputs.weight"].T).T
            length = np.arange(len(own)) - np.arange(len(own))[:, None]
            pairs = np.where((length >= 0) & (length < LONGEST_PHRASE), starts[:, None] + ends, -np.inf)
            first, last = divmod(int(pairs.argmax()), len(own))
            start, _ = encoded.offsets[own[first]]
            _, end = encoded.offsets[own[last]]
            found.append(((start, end), float(pairs.max())))
        return found

    @cached_property
    def _head(self) -> dict[str, Floats]:
        from .model_conversion import HEAD_FILE

        with np.load(folder_of(self._model) / HEAD_FILE) as head:
            return dict(head)

    def is_downloaded(self) -> bool:
        return folder_of(self._model).exists()

    def load(self, progress: Progress) -> None:
        """Downloads it first, if need be."""
        self._load(progress)

    def _run(self, inputs: Sequence[str | tuple[str, str]]) -> list[tuple[Any, Floats]]:
        """Each input's tokens, and the last layer's state for each token."""
        tokenizer, encoder, _ = self._load()
        encoded = tokenizer.encode_batch(list(inputs))
        order = sorted(range(len(encoded)), key=lambda at: len(encoded[at]))  # batches of one length need no padding
        size = max(min(BATCH, len(order) // _cores()), 1)

        def run_batch(batch: list[int]) -> list[Floats]:
            states = np.array(encoder.forward_batch([encoded[at].ids for at in batch]).last_hidden_state)
            return [state[: len(encoded[at])] for at, state in zip(batch, states, strict=True)]

        with ThreadPoolExecutor(_cores()) as pool:
            batches = pool.map(run_batch, [order[at : at + size] for at in range(0, len(order), size)])
            states = dict(zip(order, chain.from_iterable(batches), strict=True))
        return [(tokens, states[at]) for at, tokens in enumerate(encoded)]

    def _load(self, progress: Progress | None = None) -> _LoadedModel:
        with self._lock:
            if self._failed and time.monotonic() - self._failed.time < RETRY_SECONDS:
                raise self._failed.error
            if self._loaded is None:
                try:
                    self._loaded = _open(self._model, progress)
                except Exception as error:  # the hub, the network and the disk each raise their own
                    failure = ModelError(
                        "The local model {model} could not be loaded ({reason}). Everything else works without it.",
                        model=self._model,
                        reason=error.message if isinstance(error, ModelError) else type(error).__name__,
                    )
                    self._failed = _LoadFailure(time.monotonic(), failure)
                    raise failure from error
            return self._loaded


@cache
def local_encoder(model: str) -> LocalEncoder:
    """One for each model in a process. Nothing is loaded until it is used."""
    return LocalEncoder(model)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _open(model: str, progress: Progress | None) -> _LoadedModel:
    import ctranslate2
    from tokenizers import Tokenizer

    from .model_conversion import USAGE_FILE, converted

    folder = converted(model, progress)
    usage_file = folder / USAGE_FILE
    usage = ModelUse(**json.loads(usage_file.read_text("utf-8"))) if usage_file.exists() else ModelUse()
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(usage.tokens)
    encoder = ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=_cores(), intra_threads=1)
    return _LoadedModel(tokenizer, encoder, usage)
