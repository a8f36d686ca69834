"""Starting the app. It gets a process of its own, where the pages import this package as `core`."""

import os
import subprocess
import sys
from pathlib import Path

from ..base.errors import InputError
from ..base.settings import is_loopback, load_settings

APP = Path(__file__).parents[2] / "app.py"
SECRETS = (Path(".streamlit/secrets.toml"), APP.parent / ".streamlit/secrets.toml", Path("~/.streamlit/secrets.toml"))


def serve(host: str, port: int | None) -> int:
    command = [sys.executable, "-m", "streamlit", "run", str(APP), f"--server.address={host}"]
    if port is not None:
        command.append(f"--server.port={port}")
    has_password = bool(load_settings().password)
    has_secrets = any(path.expanduser().exists() for path in SECRETS)  # the pages check what they say
    if not is_loopback(host) and not has_password and not has_secrets:
        raise InputError("Serving beyond localhost needs sign-in. Set YOMITOKI_PASSWORD, or set up OIDC.")
    if has_password or has_secrets:  # with neither, the app itself refuses any host but this machine
        command.append("--server.allowedHosts=*")
    if os.name == "posix":
        os.execv(sys.executable, command)  # so that a signal reaches Streamlit itself
    return subprocess.call(command)
