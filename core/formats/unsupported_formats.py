"""Books in formats that are not read. Each is known by its name or its first bytes, and is told how to get in."""

import re

from ..base.errors import InputError, say
from .format_table import readable_suffixes

WITH_CALIBRE = say("Convert it to EPUB, as with Calibre, if it has no DRM.")
WITH_ITS_PROGRAM = say("Open it in its word processor, and save it as .docx or as text.")
ADVICE = {
    **dict.fromkeys((".mobi", ".azw", ".azw3", ".kfx", ".prc", ".pdb", ".fb2", ".lit", ".lrf", ".chm"), WITH_CALIBRE),
    **dict.fromkeys((".doc", ".odt", ".pages", ".wpd", ".jtd", ".wps"), WITH_ITS_PROGRAM),
    **dict.fromkeys((".rar", ".7z", ".lzh", ".tar", ".gz"), say("Unpack it, and add the books that it holds.")),
    **dict.fromkeys((".djvu", ".cbz", ".cbr"), say("Run OCR on it, and save the result as text or PDF.")),
}
SIGNATURES = {
    ".mobi": re.compile(rb".{60}(?:BOOKMOBI|TEXtREAd)", re.S),
    ".doc": re.compile(rb"\xd0\xcf\x11\xe0"),
    ".odt": re.compile(rb"PK.{28}mimetypeapplication/vnd\.oasis", re.S),
    ".fb2": re.compile(rb"[^<]{0,9}<\?xml[^>]*>\s*<FictionBook"),
}
SIGNATURE_WITHIN = 300  # bytes


def refuse_unsupported(data: bytes, suffix: str) -> None:
    """A format that has a row in `FORMATS` is not refused, though it be listed here."""
    if data.startswith(b"SQLite format 3\0"):
        raise InputError("This is not a book. Restore a backup under Backup, or with yomitoki restore.")
    found = next((kind for kind, signature in SIGNATURES.items() if signature.match(data[:SIGNATURE_WITHIN])), None)
    if found == ".doc" and suffix == ".docx":  # which is how Word wraps a file that it has locked
        raise InputError("The file is protected by a password.")
    kind = suffix if suffix in ADVICE else found
    if kind and kind not in readable_suffixes():
        raise InputError("Yomitoki does not read {kind} files. {advice}", kind=kind, advice=ADVICE[kind])
