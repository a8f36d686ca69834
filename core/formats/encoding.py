"""Bytes to text. The whole file is decoded strictly, so that no character is silently replaced."""

import codecs
import re

from ..base.errors import InputError

ENCODINGS = ("utf-8", "utf-16", "cp932", "shift_jis_2004", "euc_jp", "iso2022_jp", "cp1252", "gb18030", "big5")
BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
JAPANESE_FAMILIES = (("cp932", "shift_jis_2004"), ("euc_jp", "euc_jis_2004"))
SAMPLE = 60_000
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
KANA = re.compile("[ぁ-ヶ、。]")
PRIVATE = re.compile("[\ue000-\uf8ff]")
# Python's codec follows the standard's yen sign and overline, which no real file means.
SHIFT_JIS_2004_AS_TYPED = str.maketrans({"\\": "＼", "¥": "\\", "‾": "~"})


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the encoding that was given or found."""
    encoding = encoding or _detect(data)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError("There is no encoding called {name}.", name=encoding) from None
    except UnicodeDecodeError as error:
        if error.end >= len(data) and error.start >= len(data) - 3:
            raise InputError("The file is truncated: it ends in the middle of a character.") from None
        raise InputError(
            "The file is not valid {name} at byte {at}: it is damaged or in another encoding.",
            name=encoding,
            at=error.start,
        ) from None
    if len(CONTROL.findall(text[:SAMPLE])) > len(text[:SAMPLE]) / 100:
        raise _binary()
    if encoding == "shift_jis_2004":
        text = text.translate(SHIFT_JIS_2004_AS_TYPED)
    return text.removeprefix("\ufeff"), encoding


def _binary() -> InputError:
    return InputError("The file is binary, not text in a format that Yomitoki reads.")


def _detect(data: bytes) -> str:
    for bom, name in BOMS:
        if data.startswith(bom):
            return name
    if name := _unmarked_utf16(data[:SAMPLE]):
        return name
    if len(CONTROL.findall(data[:SAMPLE].decode("latin-1"))) > len(data[:SAMPLE]) / 100:
        raise _binary()
    if data.isascii():
        return "iso2022_jp" if b"\x1b$B" in data else "utf-8"
    first = re.search(rb"[\x80-\xff]", data)
    sample = data[first.start() if first else 0 :][:SAMPLE]
    # Text that is nearly all valid is damaged text in that encoding, and must not fall through to a wrong one.
    wide = _beyond_ascii(sample, "utf-8")
    if wide.count("\ufffd") <= len(wide) / 5:
        return "utf-8"
    for family in JAPANESE_FAMILIES:
        wide = _beyond_ascii(sample, family[0])
        if len(KANA.findall(wide)) >= len(wide) / 5:
            return _member(data, family)
    high = re.findall(rb"[\x80-\xff]+", sample)
    if all(len(run) <= 4 for run in high) and sum(map(len, high)) <= len(data[:SAMPLE]) / 4:
        return "cp1252"
    return _guess(data)


def _beyond_ascii(sample: bytes, encoding: str) -> str:
    return re.sub("[\x00-\x7f]+", "", sample.decode(encoding, "replace"))


def _member(data: bytes, family: tuple[str, str]) -> str:
    """The common member of a family of encodings, unless only the extended one makes sense of every byte."""
    for name in family:
        try:
            if not PRIVATE.search(data.decode(name)):
                return name
        except UnicodeDecodeError:
            continue
    return family[0]


def _unmarked_utf16(sample: bytes) -> str:
    if b"\0" not in sample and b"\x020" not in sample and b"0\x02" not in sample:  # the last two are 。
        return ""
    for name in ("utf-16-le", "utf-16-be"):
        text = sample.decode(name, "replace")
        if len(re.findall("[\n -~ぁ-ヶ、。]", text)) > len(text) / 3:
            return name
    return ""


def _guess(data: bytes) -> str:
    from charset_normalizer import from_bytes

    likely = [*ENCODINGS[2:], "euc_kr", "cp1251", "koi8_r"]
    if best := from_bytes(data, cp_isolation=likely).best():
        return best.encoding
    raise InputError("The file's encoding was not recognised. Save it as UTF-8, or name its encoding.")
