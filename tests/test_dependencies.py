"""The package declares ranges, and the app installs pins. The two lists must agree."""

import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from support import ROOT


def by_name(lines):
    requirements = [Requirement(line) for line in lines if line.strip() and not line.startswith("#")]
    return {canonicalize_name(requirement.name): requirement for requirement in requirements}


RANGES = by_name(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
PINS = by_name((ROOT / "requirements.txt").read_text("utf-8").splitlines())


def test_both_lists_name_the_same_packages_and_extras():
    assert {name: pin.extras for name, pin in PINS.items()} == {name: each.extras for name, each in RANGES.items()}


def test_every_pin_is_exact_and_lies_within_its_range():
    for name, pin in PINS.items():
        (exact,) = pin.specifier
        assert exact.operator == "==" and exact.version in RANGES[name].specifier, name


def test_every_range_has_a_lower_bound_and_is_no_pin():
    for name, declared in RANGES.items():
        operators = {bound.operator for bound in declared.specifier}
        assert ">=" in operators and "==" not in operators, name
