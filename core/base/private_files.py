"""Small files that only their owner may read."""

from pathlib import Path
from tempfile import NamedTemporaryFile

from .errors import StoreError


def write_private(file: Path, text: str) -> None:
    """Whole or not at all. A temporary file is private from its first moment."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile("w", encoding="utf-8", dir=file.parent, delete=False) as draft:
            draft.write(text)
        Path(draft.name).replace(file)
    except OSError as error:
        raise StoreError("{file} cannot be written: {reason}", file=str(file), reason=str(error.strerror)) from None
