"""Finding a line that is quoted from memory, and what someone says on a subject."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from rapidfuzz import fuzz

from ...base.alignment import NOT_A_LETTER
from ...base.book import Range, Span
from ...base.story_graph import Entity, Speech
from ...books.timeline import lines_of
from ...books.view import View
from ...language.quote_locating import places_of
from ...language.spelling_folds import fold_query
from .concordance import concordance

MISREMEMBERED = 76  # percent alike, at least
SHORTEST_MISREMEMBERED = 6  # kana or kanji, or twice as many Latin letters
LETTER = re.compile(r"[^\W_]")


def places_of_line(words: str, view: View) -> tuple[list[Range], bool]:
    """Where it stands, and whether in just these words."""
    if places := places_of(words, view.folded):
        return places, True
    wanted = NOT_A_LETTER.sub("", fold_query(words))
    if len(wanted) >= SHORTEST_MISREMEMBERED * (2 if view.language.script.spaced else 1):
        letters = NOT_A_LETTER.sub("", view.folded)
        if near := fuzz.partial_ratio_alignment(wanted, letters, score_cutoff=MISREMEMBERED):
            found = list(islice(LETTER.finditer(view.folded), near.dest_start, near.dest_end))
            return [(found[0].start(), found[-1].end())], False
    return [], False


def said_about(
    view: View, speaker: Entity, words: Sequence[str], people: Sequence[Entity] = ()
) -> list[tuple[Speech, Span]]:
    """Their speeches that have the words or name the people, each with the sentence that does. The fullest first."""
    subjects = [[(use.start, use.end) for use in concordance(word, view)] for word in words]
    subjects += [list(person.spans) for person in people]
    found = []
    for speech in lines_of(view, speaker):
        hits = [[start for start, _ in places if speech.start <= start < speech.end] for places in subjects]
        if sentences := Counter(view.index.sentence_at(start) for starts in hits for start in starts):
            start, end = view.sentence(sentences.most_common(1)[0][0])
            sentence = view.span(max(start, speech.start), min(end, speech.end))
            found.append((-sum(map(bool, hits)), -sentences.total(), speech.inferred, speech.start, speech, sentence))
    return [(speech, sentence) for *_, speech, sentence in sorted(found, key=lambda row: row[:-2])]
