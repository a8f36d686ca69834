import shutil
import subprocess
import sys
import zipfile
from collections import Counter

from support import ROOT


def test_the_wheel_holds_every_file_that_the_app_needs(tmp_path):
    needed = ["app.py", ".streamlit/config.toml"]
    needed += [str(path.relative_to(ROOT)) for name in ("core", "pages") for path in (ROOT / name).rglob("*.*")]
    needed = [name for name in needed if "__pycache__" not in name]
    for name in (*needed, "__init__.py", "pyproject.toml", "requirements.txt", "README.md", "LICENSE"):
        (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / "source" / name)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path / "source", check=True, capture_output=True)
    members = zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist()
    assert {f"yomitoki/{name}" for name in needed} <= set(members)
    assert all(name.startswith("yomitoki") for name in members)


def test_no_two_modules_share_a_name():
    modules = [path for folder in ("core", "pages") for path in (ROOT / folder).rglob("[a-z]*.py")]
    uses = Counter(module.name for module in modules)
    assert [name for name, count in uses.items() if count > 1] == []
