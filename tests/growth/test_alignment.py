from hypothesis import given
from hypothesis import strategies as st

from core.base.alignment import align, sentences_in
from support.serials import serial

TEXTS = st.text("ab 。.」\n峠", max_size=60)


@given(TEXTS)
def test_sentences_cover_the_text(text):
    assert "".join(sentence.text for sentence in sentences_in(text)) == text


@given(TEXTS, TEXTS)
def test_places_keep_their_order_and_stay_in_the_text(old, new):
    offsets = align(old, new)
    ends = [offsets.end(at) for at in range(len(old) + 1)]
    assert ends == sorted(ends) and 0 <= ends[0] <= ends[-1] <= len(new)
    assert all(0 <= start <= end <= len(new) for start, end in (offsets.span(at, len(old)) for at in range(len(old))))


def test_words_are_followed_through_typing_changes_and_revisions():
    old = serial(3)
    new = "A new preface.\n\n" + old.replace('"', "“").replace("smiled at Bram", "smiled warmly at Bram")
    start = old.index("Clara was a friend")
    assert new[slice(*align(old, new).span(start, start + 18))] == "Clara was a friend"
    start = old.index("Nora smiled at Bram.")
    assert new[slice(*align(old, new).span(start, start + 20))] == "Nora smiled warmly at Bram."


def test_words_that_are_gone_have_an_empty_span():
    old = "The door shut. A wren sang in the yard all day. Night fell."
    start, end = align(old, "The door shut. Night fell.").span(15, 46)
    assert start == end == 15
