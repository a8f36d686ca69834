"""A logistic regression on named signs, and the module that its weights are kept in."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit


@dataclass(frozen=True)
class Example:
    book: str
    signs: Mapping[str, float]
    is_same: bool
    trust: float = 1.0


def fit_weights(examples: Sequence[Example], penalty: float, priors: Mapping[str, float]) -> dict[str, float]:
    """The penalty is on the square of each weight's distance from its prior, which is 0 unless given."""
    names = sorted({*priors, *(sign for example in examples for sign in example.signs)})
    start = np.array([priors.get(name, 0.0) for name in names])
    values = np.array([[example.signs.get(name, 0.0) for name in names] for example in examples], float)
    labels = np.array([example.is_same for example in examples], float)
    trust = np.array([example.trust for example in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = values @ weights
        moved = weights - start
        total = trust @ (np.logaddexp(0, odds) - labels * odds) + penalty * moved @ moved / 2
        return total, values.T @ (trust * (expit(odds) - labels)) + penalty * moved

    weights = minimize(loss, start, jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def write_weights(module: ModuleType, weights: Mapping[str, float]) -> None:
    """Replaces the table that ends the module."""
    file = Path(str(module.__file__))
    head = file.read_text("utf-8").partition("WEIGHTS = ")[0]
    rows = "".join(f"    {json.dumps(name)}: {weight},\n" for name, weight in weights.items())
    file.write_text(f"{head}WEIGHTS = {{\n{rows}}}\n", "utf-8")
