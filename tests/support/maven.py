"""The servers' jars, as their makers publish them for Maven."""

import subprocess
from pathlib import Path

from support import ROOT


def jars_of(server):
    """Their folder. They are fetched once."""
    jars = ROOT / f".{server}" / "lib"
    if not jars.exists():
        pom = Path(__file__).with_name(f"{server}_pom.xml")
        partial = jars.with_name("partial")
        fetch = ["mvn", "-q", "-B", "-f", pom, "dependency:copy-dependencies", f"-DoutputDirectory={partial}"]
        subprocess.run(fetch, check=True)
        partial.rename(jars)
    return jars
