import pytest

from core.library.api import Library
from core.retrieval.options import Options
from support import ENGLISH, JAPANESE
from support.scripted import answer, failure

WEIGHT = "How much did the bell weigh?"


def test_without_a_model_the_answer_is_an_excerpt(samples):
    found = samples.ask("修平は源蔵からいくら借りましたか？")
    assert (found.status, found.strategy, found.usage.requests) == ("excerpt", "combined", 0)
    assert "十五円" in found.answer and len(found.answer) <= 120 and found.triples


@pytest.mark.parametrize(
    ("first", "then", "reply"),
    [("Who is Tobias's daughter?", "And his wife?", "Agnes"), ("宗一郎の妻は誰？", "では、その娘は？", "小夜子")],
)
def test_a_follow_up_keeps_its_subject_and_book(samples, first, then, reply):
    earlier = samples.ask(first)
    later = samples.ask(then, history=[earlier])
    assert (later.books, later.answer) == (earlier.books, reply)


def test_who_someone_is(samples):
    assert "Jonas had not spoken to Tobias" in samples.ask("Who is Jonas?").answer
    assert "徳兵衛の妹のお民" in samples.ask("お民って誰だっけ？").answer
    assert samples.ask("お民は誰？", book=JAPANESE, until=900).status == "not_found"
    assert samples.ask("登場人物を教えて", book=JAPANESE).answer.startswith("真壁恭介、柏木宗一郎")


def test_a_rambling_answer_is_condensed_unless_more_was_asked_for(modelled, model):
    long = "It was heavy, and then some. " * 60
    model.reply = lambda request: answer(long, "forty pounds") if request.schema == "Reply" else None
    assert modelled.ask(WEIGHT, strategy="combined").answer == "Short."
    assert modelled.ask(WEIGHT, strategy="combined", options=Options(fuller=True)).answer == long.strip()


@pytest.mark.parametrize("strategy", ["auto", "combined", "fusion", "graph", "global"])
def test_when_the_model_fails_the_passages_stay(modelled, model, strategy):
    model.reply = lambda request: failure(401)
    found = modelled.ask(WEIGHT, strategy=strategy)
    assert (found.status, str(found.error)) == ("excerpt", "The server refused the key.") and found.passages


def test_summaries_are_made_once_and_cite_the_book(modelled, model):
    def reply(request):
        if request.schema == "Summary":
            return {"summary": "A bell is mended.", "quotes": ["It was cracked", "It was stolen by pirates"]}
        return answer("A cracked bell is mended.", "It was cracked")

    model.reply = reply
    first, second = (modelled.ask("What is it about?", book=ENGLISH, strategy="global") for _ in range(2))
    assert first.usage.requests > 2 and second.usage.requests == 1
    assert second.status == "answered" and "pirates" not in model.requests[-1].text


def test_the_environments_key_goes_only_to_its_own_server(modelled, model):
    Library().ask(WEIGHT, strategy="combined")
    Library(openai_base_url=model.url.replace("127.0.0.1", "localhost")).ask(WEIGHT, strategy="combined")
    assert [request.key for request in model.requests] == ["environment-key", "none"]
