import pytest

from core.language.sentences import SPACED, UNSPACED, chunk_starts, split_sentences


def sentences(text, script):
    return [text[start:end] for start, end in split_sentences(text, script)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mr. Garrod came. He sat down! Why?", ["Mr. Garrod came.", "He sat down!", "Why?"]),
        ("“Row,” she said. “Now!”\nHe rowed.", ["“Row,” she said.", "“Now!”", "He rowed."]),
        ("“Is it tar?” she asked.", ["“Is it tar?” she asked."]),
        ("It is signed J. Varley in ink.", ["It is signed J. Varley in ink."]),
        ("Tessa rowed and so did I. Colin slept.", ["Tessa rowed and so did I.", "Colin slept."]),
        ("It weighs 2.5 tons.", ["It weighs 2.5 tons."]),
        ("Tar?! More tar.", ["Tar?!", "More tar."]),
        ("  \n\n ", []),
    ],
)
def test_spaced_writing(text, expected):
    assert sentences(text, SPACED) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("雨だ。傘は？ない！", ["雨だ。", "傘は？", "ない！"]),
        ("「漕ぐ。」と言った。\n夜だ", ["「漕ぐ。」と言った。", "夜だ"]),
        ("「漕ぐ。」舟が出た。", ["「漕ぐ。」", "舟が出た。"]),
        ("沈むのか？と思った。", ["沈むのか？と思った。"]),
        ("舟が出た。ところが霧だ。", ["舟が出た。", "ところが霧だ。"]),
    ],
)
def test_unspaced_writing(text, expected):
    assert sentences(text, UNSPACED) == expected


@pytest.mark.parametrize(
    ("text", "script", "ending"),
    [
        ("tar and rope " * 12 + "oars; " + "nets, pots " * 25, SPACED, "oars;"),
        ("tar and rope " * 12 + "oars, " + "nets and pots " * 25, SPACED, "oars,"),
        ("網と綱" * 20 + "と櫂、" + "帆と錨" * 30, UNSPACED, "櫂、"),
    ],
)
def test_an_overlong_sentence_is_cut_at_its_strongest_pause(text, script, ending):
    pieces = sentences(text, script)
    assert pieces[0].endswith(ending)
    assert max(map(len, pieces)) <= script.longest_sentence
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    ("chapters", "expected"),
    [
        ([0], [0, 3]),
        ([0, 100], [0, 2]),
    ],
)
def test_a_chunk_ends_at_its_length_or_at_a_chapter(chapters, expected):
    ranges = [(start, start + 50) for start in range(0, 250, 50)]
    assert chunk_starts(ranges, UNSPACED, chapters) == expected
