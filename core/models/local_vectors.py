"""A multilingual sentence model, downloaded once and run on CTranslate2 in 8 bits."""

import json
import logging
import os
import shutil
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from platformdirs import user_cache_path

from ..base.errors import ModelError

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MAX_TOKENS = 128
BATCH = 8  # small, so that a question never waits long behind a book
RETRY_SECONDS = 300


class LocalEmbedder:
    name = f"local:{REPOSITORY}"
    _lock = threading.Lock()
    _loaded: tuple[Any, Any] | None = None
    _failed: tuple[float, ModelError] | None = None

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        tokenizer, encoder = self._model()
        ids = [tokenizer.encode(text).ids for text in texts]
        order = sorted(range(len(ids)), key=lambda at: len(ids[at]))  # batches of one length need no padding

        def encode(batch: list[int]) -> list[NDArray[np.float32]]:
            states = np.array(encoder.forward_batch([ids[at] for at in batch]).last_hidden_state)
            return [state[: len(ids[at])].mean(axis=0) for at, state in zip(batch, states, strict=True)]

        with ThreadPoolExecutor(_cores()) as pool:
            batches = pool.map(encode, [order[at : at + BATCH] for at in range(0, len(order), BATCH)])
            vectors = np.array([vector for batch in batches for vector in batch], np.float32)
        return vectors[np.argsort(order)]

    @classmethod
    def _model(cls) -> tuple[Any, Any]:
        with cls._lock:
            if cls._failed and time.monotonic() - cls._failed[0] < RETRY_SECONDS:
                raise cls._failed[1]
            if cls._loaded is None:
                try:
                    cls._loaded = _load(_converted())
                except Exception as error:  # the hub, the network and the disk each raise their own
                    failure = ModelError(
                        "The vector model could not be downloaded ({reason}). Everything else works without it.",
                        reason=type(error).__name__,
                    )
                    cls._failed = time.monotonic(), failure
                    raise failure from error
            return cls._loaded


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _load(folder: Path) -> tuple[Any, Any]:
    import ctranslate2
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer, ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=_cores(), intra_threads=1)


def _converted() -> Path:
    folder = user_cache_path("yomitoki", appauthor=False, ensure_exists=True) / REPOSITORY.split("/")[1]
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            from huggingface_hub import hf_hub_download

            logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
            config, tokenizer, weights = (
                Path(hf_hub_download(REPOSITORY, name, etag_timeout=10))
                for name in ("config.json", "tokenizer.json", "model.safetensors")
            )
            partial = folder.with_suffix(".partial")
            partial.mkdir(exist_ok=True)
            _convert(json.loads(config.read_text("utf-8")), weights, partial)
            shutil.copyfile(tokenizer, partial / "tokenizer.json")
            partial.rename(folder)
    return folder


def _convert(config: dict[str, Any], path: Path, folder: Path) -> None:
    """CTranslate2's own converter needs PyTorch, so the BERT weights are placed here by name."""
    from ctranslate2.specs import common_spec, transformer_spec
    from safetensors.numpy import load_file

    weights = load_file(path)

    def linear(target: Any, *names: str) -> None:
        target.weight, target.bias = (np.concatenate([weights[f"{n}.{p}"] for n in names]) for p in ("weight", "bias"))

    def norm(target: Any, name: str) -> None:
        target.gamma, target.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # Every token is of type 0, so that embedding is folded into the positions.
    token_type = weights["embeddings.token_type_embeddings.weight"][0]
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"] + token_type
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        linear(layer.self_attention.linear[0], *(f"{name}.attention.self.{p}" for p in ("query", "key", "value")))
        linear(layer.self_attention.linear[1], f"{name}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{name}.attention.output")
        linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{name}.output.dense")
        norm(layer.ffn.layer_norm, f"{name}.output")
    spec = transformer_spec.TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary([str(token) for token in range(config["vocab_size"])])  # it is given ids, never tokens
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
