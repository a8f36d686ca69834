"""What the tests share: servers, file builders and a way to run the command."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMAND = str(Path(sys.executable).with_name("yomitoki"))
JAPANESE = "汐見館の銀時計"
ENGLISH = "The Ferry Bell"


def lacking(what):
    """A machine without a browser or a download skips those tests, unless it has promised to run them all."""
    if os.environ.get("YOMITOKI_TEST_EVERYTHING"):
        pytest.fail(f"needs {what}")
    pytest.skip(f"needs {what}")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def yomitoki(*arguments, ok=True, **environment):
    done = subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, env=os.environ | environment)
    done.out = done.stdout.decode()
    done.err = done.stderr.decode()
    assert "Traceback" not in done.err and "unexpected" not in done.err, done.err
    assert (done.returncode == 0) == ok, done.err
    return done
