"""A model from Hugging Face or a folder, converted once for CTranslate2 in 8 bits."""

import json
import logging
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from ..base.errors import ModelError
from ..base.progress import Progress
from .local_model_table import MEGABYTES, REVISIONS, WITHOUT_USAGE_FILES, folder_of

USAGE_FILE = "usage.json"
MAKERS_USAGE_FILES = ("1_Pooling/config.json", "sentence_bert_config.json", "config_sentence_transformers.json")
HEAD_FILE = "head.npz"
MEGABYTE = 10**6
HUB_SECONDS = 10  # to wait for the hub's word on a file
LONGEST_INPUT = 256  # tokens, which is more than any chunk has
# The architectures that can be converted, and how many rows of their position table come before the first position.
POSITION_OFFSETS = {"bert": 0, "roberta": 2, "xlm-roberta": 2, "distilbert": 0}
DISTILBERT_NORM_EPSILON = 1e-12  # which its configuration does not state
DISTILBERT_AS_BERT = {
    "distilbert.": "",
    "transformer.": "encoder.",
    "q_lin": "self.query",
    "k_lin": "self.key",
    "v_lin": "self.value",
    "out_lin": "output.dense",
    "sa_layer_norm": "attention.output.LayerNorm",
    "ffn.lin1": "intermediate.dense",
    "ffn.lin2": "output.dense",
    "output_layer_norm": "output.LayerNorm",
}


def converted(model: str, progress: Progress | None = None) -> Path:
    """`progress` is in megabytes. Without it, the download shows its own on a terminal."""
    folder = folder_of(model)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            if progress and model in MEGABYTES:
                progress(0, MEGABYTES[model])  # so that its size is known before it starts
            config = json.loads(_file(model, "config.json").read_text("utf-8"))
            if config.get("model_type") not in POSITION_OFFSETS:
                raise ModelError("only BERT and RoBERTa models can be run")
            partial = folder.with_suffix(".partial")
            partial.mkdir(exist_ok=True)
            shutil.copyfile(_file(model, "tokenizer.json"), partial / "tokenizer.json")
            _convert(config, _file(model, "model.safetensors", progress), partial)
            (partial / USAGE_FILE).write_text(json.dumps(_usage(model)), "utf-8")
            partial.rename(folder)
    return folder


def _file(model: str, name: str, progress: Progress | None = None) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Reporting(tqdm):  # type: ignore[misc]
        def display(self, *_: object, **__: object) -> None:
            if progress and self.total:
                progress(int(self.n) // MEGABYTE, MEGABYTES.get(model) or int(self.total) // MEGABYTE)

    if Path(model).expanduser().is_dir():
        return Path(model).expanduser() / name
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    shown = Reporting if progress else None
    return Path(hf_hub_download(model, name, revision=REVISIONS.get(model), etag_timeout=HUB_SECONDS, tqdm_class=shown))


def _usage(model: str) -> dict[str, Any]:
    """How the model's makers say to run it. Each of these files is optional."""
    from huggingface_hub.errors import RemoteEntryNotFoundError  # its parent class is also a failed connection

    said: dict[str, Any] = {}
    for name in () if model in WITHOUT_USAGE_FILES else MAKERS_USAGE_FILES:
        with suppress(RemoteEntryNotFoundError):
            file = _file(model, name)
            said |= json.loads(file.read_text("utf-8")) if file.exists() else {}
    prompts = said.get("prompts") or {}
    return {
        "first_token": bool(said.get("pooling_mode_cls_token")) or said.get("pooling_mode") in ("cls", ["cls"]),
        "tokens": min(said.get("max_seq_length") or LONGEST_INPUT, LONGEST_INPUT),
        "query": prompts.get("query", ""),
        "passage": prompts.get("document", prompts.get("passage", "")),
    }


def _as_bert(config: dict[str, Any], weights: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    for theirs, berts in DISTILBERT_AS_BERT.items():
        weights = {name.replace(theirs, berts): value for name, value in weights.items()}
    weights["embeddings.token_type_embeddings.weight"] = np.zeros((1, config["dim"]), np.float32)
    sizes = {"num_hidden_layers": config["n_layers"], "num_attention_heads": config["n_heads"]}
    return config | sizes | {"layer_norm_eps": DISTILBERT_NORM_EPSILON}, weights


def _convert(config: dict[str, Any], path: Path, folder: Path) -> None:
    """CTranslate2's own converter needs PyTorch, so the BERT weights are placed here by name."""
    from ctranslate2.specs import common_spec, transformer_spec
    from safetensors.numpy import load_file

    weights = {name.removeprefix("bert.").removeprefix("roberta."): value for name, value in load_file(path).items()}

    if config["model_type"] == "distilbert":
        config, weights = _as_bert(config, weights)
    if head := {name: value for name, value in weights.items() if name.startswith(("classifier.", "qa_outputs."))}:
        np.savez(folder / HEAD_FILE, **head)  # type: ignore[arg-type]

    def linear(target: Any, *names: str) -> None:
        target.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        target.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(target: Any, name: str) -> None:
        target.gamma = weights[f"{name}.LayerNorm.weight"]
        target.beta = weights[f"{name}.LayerNorm.bias"]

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
    positions = weights["embeddings.position_embeddings.weight"][POSITION_OFFSETS[config["model_type"]] :]
    encoder.position_encodings.encodings = positions + token_type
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
