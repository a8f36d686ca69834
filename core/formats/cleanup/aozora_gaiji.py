"""Aozora Bunko's ways of writing characters that Shift_JIS lacks."""

import re
import unicodedata
from contextlib import suppress

GETA = "〓"
UNICODE_CODE = re.compile(r"(?:U\+|UCS-)([0-9A-Fa-f]{4,6})")
# A page reference looks the same (12-3-4), so the code must open its own field.
JIS_CODE = re.compile(r"(?:水準|[、，,]\s*|^|面区点番号)([12])-(\d{1,2})-(\d{1,2})(?![\d-])")
PRINTABLE_CODES = range(0x20, 0x110000)
SURROGATES = range(0xD800, 0xE000)
# How EUC-JIS-2004 writes a plane, and a row or a cell.
EUC_PLANE_PREFIXES = {1: b"", 2: b"\x8f"}
EUC_OFFSET = 0xA0
BRACKETS = {
    "二重山括弧": "《》",
    "山括弧": "〈〉",
    "角括弧": "［］",
    "二重括弧": "｟｠",
    "亀甲括弧": "〔〕",
    "きっこう（亀甲）括弧": "〔〕",
    "二重山括弧引用記号": "«»",
}
# Converters escape these by name alone.
NAMED = {
    **dict(zip(("米印", "こめ印", "縦線", "井げた"), "※※｜＃", strict=True)),
    **dict(zip(("感嘆符二つ", "疑問符二つ", "感嘆符疑問符", "疑問符感嘆符"), "‼⁇⁉⁈", strict=True)),
    **{f"始め{name}": pair[0] for name, pair in BRACKETS.items()},
    **{f"終わり{name}": pair[1] for name, pair in BRACKETS.items()},
}
MARKS = {
    "`": ("\u0300", "aeiou"),
    "'": ("\u0301", "aeiouy"),
    "^": ("\u0302", "aeiou"),
    "~": ("\u0303", "ano"),
    ":": ("\u0308", "aeiouy"),
    "&": ("\u030a", "au"),
    "_": ("\u0304", "aeiou"),
    ",": ("\u0327", "c"),
}
ACCENTS = {
    letter + sign: unicodedata.normalize("NFC", letter + mark)
    for sign, (mark, letters) in MARKS.items()
    for letter in letters + letters.upper()
} | {"ae&": "æ", "AE&": "Æ", "oe&": "œ", "OE&": "Œ", "s&": "ß", "o/": "ø", "O/": "Ø", "!@": "¡", "?@": "¿"}
ACCENT = re.compile("|".join(map(re.escape, sorted(ACCENTS, key=len, reverse=True))))
ACCENTED_RUN = re.compile("〔([^〔〕]*)〕")


def gaiji(note: str) -> str:
    """The character that a note describes, or 〓 when it gives no usable code or name."""
    fields = note.rpartition("」")[2] or note  # the description may quote another character's note
    if found := UNICODE_CODE.search(fields):
        code = int(found[1], 16)
        if code in PRINTABLE_CODES and code not in SURROGATES:
            return chr(code)
    if found := JIS_CODE.search(fields):
        plane, row, cell = map(int, found.groups())
        with suppress(ValueError):
            encoded = EUC_PLANE_PREFIXES[plane] + bytes((row + EUC_OFFSET, cell + EUC_OFFSET))
            return encoded.decode("euc_jis_2004")
    return NAMED.get(note.split("、")[0].strip("「」"), GETA)


def repeat_marks(text: str) -> str:
    return text.replace("／″＼", "〴〵").replace("／＼", "〳〵")


def accents(text: str) -> str:
    """〔cafe'〕 becomes café. Brackets that hold no accent are the author's own."""

    def convert(run: re.Match[str]) -> str:
        converted, count = ACCENT.subn(lambda found: ACCENTS[found[0]], run[1])
        return converted if count else run[0]

    return ACCENTED_RUN.sub(convert, text)
