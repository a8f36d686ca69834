"""Standard output and error, through which no book, file name or model can steer a terminal."""

import io
import re
import sys

# All control characters but the tab and the line end. Each becomes one character, so that offsets hold.
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")
ERASE_LINE = "\r\x1b[K"


class PlainStream(io.TextIOWrapper):
    def write(self, text: str) -> int:
        return super().write(CONTROL.sub("\ufffd", text))

    def erase_line(self) -> None:
        super().write(ERASE_LINE)


def use_plain_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            plain = PlainStream(stream.buffer, "utf-8", "replace", "\n", line_buffering=stream.line_buffering)
            setattr(sys, name, plain)


def rewrite_line(text: str = "") -> None:
    """On a terminal's standard error."""
    if isinstance(sys.stderr, PlainStream):
        sys.stderr.erase_line()
    print(text, end="", file=sys.stderr, flush=True)
