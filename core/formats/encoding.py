"""Bytes to text. The whole file is decoded strictly, so that no character is silently replaced."""

import codecs

from ..base.errors import InputError

ENCODINGS = ("utf-8", "utf-16", "cp932", "shift_jis_2004", "euc_jp", "iso2022_jp", "cp1252", "gb18030", "big5")
RECOGNISED = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 "
    "cp932 shift_jis_2004 euc_jis_2004 iso2022_jp_2 cp1252 gb18030 big5hkscs cp949 cp1251"
).split()
NO_BETTER_THAN_CHANCE = 0.01  # chardet's confidence in the nonsense that it finds in a damaged file
LONGEST_CUT_CHARACTER = 3  # bytes
# Python's codec follows the standard's yen sign and overline, which no real file means.
SHIFT_JIS_2004_AS_TYPED = str.maketrans({"\\": "＼", "¥": "\\", "‾": "~"})


class EncodingError(InputError):
    """Another encoding may read the file."""


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the encoding that was given or found."""
    encoding = encoding or _recognised(data)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise EncodingError("There is no encoding called {name}.", name=encoding) from None
    except UnicodeDecodeError as error:
        if error.end >= len(data) and error.start >= len(data) - LONGEST_CUT_CHARACTER:
            raise InputError("The file is truncated: it ends in the middle of a character.") from None
        raise EncodingError(
            "The file is not valid {name} at byte {at}: it is damaged or in another encoding.",
            name=encoding,
            at=error.start,
        ) from None
    if encoding == "shift_jis_2004":
        text = text.translate(SHIFT_JIS_2004_AS_TYPED)
    return text.removeprefix("\ufeff"), encoding


def _recognised(data: bytes) -> str:
    import chardet  # slow to import

    # Left to itself, it answers Windows-1252 when nothing fits, which garbles a short Japanese file.
    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=RECOGNISED, compat_names=False, no_match_encoding=None
    )
    if found["encoding"] is None:
        raise EncodingError(
            "The file is binary or damaged, or text in an encoding that must be named, such as UTF-16 with no mark."
        )
    if found["confidence"] < NO_BETTER_THAN_CHANCE:
        raise EncodingError("The file is damaged, or its encoding was not recognised. Choose one, or save it as UTF-8.")
    name = codecs.lookup(found["encoding"]).name
    return "utf-8" if name in ("ascii", "utf-8-sig") else name
