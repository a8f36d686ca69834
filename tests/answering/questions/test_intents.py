import pytest

from core.answering.questions.intents import HowRelated, MainCast, RelativesOf, WhoIs
from core.answering.questions.parsing import parse_question
from core.retrieval.respelling import respelt
from support import ENGLISH, JAPANESE


@pytest.mark.parametrize(
    ("book", "kind", "question", "near_miss"),
    [
        (ENGLISH, RelativesOf, "who is matilda's mother", "who is matilda's dentist"),
        (ENGLISH, RelativesOf, "who are the sisters of matilda", "where is matilda's mother"),
        (ENGLISH, RelativesOf, "whom does matilda marry", "why does matilda marry"),
        (ENGLISH, HowRelated, "how are matilda and edwin related", "how are matilda and edwin rescued"),
        (ENGLISH, MainCast, "who are the main characters", "who are the main suspects"),
        (ENGLISH, WhoIs, "who's matilda", "why is the skiff red"),
        (JAPANESE, RelativesOf, "静江の母は誰ですか", "静江の母はどこですか"),
        (JAPANESE, RelativesOf, "静江は誰と結婚しましたか", "静江の母校は何ですか"),
        (JAPANESE, HowRelated, "静江は真壁の何にあたりますか", "静江と真壁の行き先は"),
        (JAPANESE, MainCast, "主な登場人物は", "主な登場人物の年齢は"),
        (JAPANESE, WhoIs, "静江ってどんな人", "主人公は誰"),
    ],
)
def test_a_kind_of_question_is_told_from_its_near_miss(samples, book, kind, question, near_miss):
    view = samples.view(book)

    def kinds(typed):
        return {type(intent) for intent in parse_question(typed, typed, respelt(typed, view)[0], None, view).intents}

    assert kind in kinds(question) and kind not in kinds(near_miss)
