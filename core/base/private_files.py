"""Files and folders that only their owner may read."""

import os
import shutil
import weakref
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, gettempdir, mkdtemp

from .errors import StoreError

OWNER_ONLY = 0o700
OTHERS_MAY = 0o077
OWNER_READS_AND_WRITES = 0o600
SCRATCH_PREFIX = ".yomitoki-scratch-"
DRAFT_PREFIX = ".draft-"
IN_USE = "in-use"  # the lock inside a scratch folder


def make_private_folder(folder: Path) -> None:
    """One that exists is the user's own, and stays as it is."""
    folder.mkdir(OWNER_ONLY, parents=True, exist_ok=True)


def make_private_file(file: Path) -> None:
    """Creates it empty, or takes away whatever others may do with it."""
    if not file.exists():
        file.touch(OWNER_READS_AND_WRITES)
    elif (mode := file.stat().st_mode) & OTHERS_MAY:
        file.chmod(mode & OWNER_ONLY)


class ScratchFolder:
    """For a working copy of a library. It lies near the library, and whoever comes next clears what a kill left."""

    def __init__(self, near: Path) -> None:
        from filelock import FileLock

        with suppress(OSError):
            make_private_folder(near)
        parent = near if os.access(near, os.W_OK) else Path(gettempdir())
        clear_abandoned_scratch(parent)
        self.path = Path(mkdtemp(prefix=SCRATCH_PREFIX, dir=parent))
        lock = FileLock(self.path / IN_USE, thread_local=False)
        lock.acquire()

        def remove(path: Path = self.path) -> None:
            lock.release()
            shutil.rmtree(path, ignore_errors=True)

        self.close = weakref.finalize(self, remove)


def clear_abandoned_scratch(parent: Path) -> None:
    for folder in parent.glob(f"{SCRATCH_PREFIX}*"):
        from filelock import FileLock

        # An empty one may be a moment old. A lock that is held times out, which is an OSError too.
        with suppress(OSError):
            if any(path.name != IN_USE for path in folder.iterdir()):
                with FileLock(folder / IN_USE, timeout=0):
                    shutil.rmtree(folder, ignore_errors=True)


def write_private(file: Path, data: bytes) -> None:
    """Whole or not at all. A temporary file is private from its first moment."""
    try:
        make_private_folder(file.parent)
        with NamedTemporaryFile(prefix=DRAFT_PREFIX, dir=file.parent, delete=False) as draft:
            draft.write(data)
        Path(draft.name).replace(file)
    except OSError as error:
        raise StoreError("{file} cannot be written: {reason}", file=str(file), reason=str(error.strerror)) from None
