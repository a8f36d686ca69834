import csv
import io

import pytest

from core.retrieval.lookup.concordance import concordance, concordance_csv

ENGLISH = """Mr. Grey loved the colour of her glove. He went home, and she goes too.

“I love that color,” said Mr. Grey.

Well, well! The _loving_ cup stood by the sea.
"""
JAPANESE = "馬が走った。ウマは走る。うまい飯を食った。海へ走りたい。"


@pytest.mark.parametrize(
    ("text", "words", "found"),
    [
        (ENGLISH, "love", "loved love loving"),
        (ENGLISH, '"love"', "love"),
        (ENGLISH, "go", "went goes"),
        (ENGLISH, "color", "colour color"),
        (ENGLISH, "sea, glove", "glove sea"),
        (ENGLISH, "home, and she", "home, and she"),
        (ENGLISH, "glov", "glov"),
        ("The gipsies came.", "gypsies", "gipsies"),
        (JAPANESE, "走る", "走っ 走る 走り"),
        (JAPANESE, "馬、海", "馬 ウマ 海"),
        (JAPANESE, "「馬」", "馬"),
    ],
)
def test_what_counts_as_a_use(library, text, words, found):
    library.add("a.txt", data=text.encode())
    assert " ".join(use.text for use in concordance(words, library.view("a"))) == found


def test_the_file_has_context_speaker_and_citation_up_to_the_guard(library):
    library.add("a.txt", data=ENGLISH.encode())
    view = library.view("a", library.text("a").index("Well"))
    rows = list(csv.DictReader(io.StringIO(concordance_csv(concordance("love", view), view))))
    assert [(row["word"], row["voice"], row["speaker"]) for row in rows] == [
        ("loved", "narration", ""),
        ("love", "speech", "Mr. Grey"),
    ]
    assert (rows[0]["before"], rows[0]["citation"]) == ("Mr. Grey ", "a, 9–14")
