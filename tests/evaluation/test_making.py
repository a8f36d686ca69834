import pytest

from core.evaluation import cautions, leanings
from core.evaluation.answer_matching import holds
from core.evaluation.making.by_rule import make_by_rule
from core.evaluation.question_files import read_questions
from support import ENGLISH, JAPANESE, yomitoki
from support.scripted import answer, failure


def made(*arguments):
    return read_questions(yomitoki("questions", *arguments).stdout)


@pytest.mark.parametrize("title", [JAPANESE, ENGLISH])
def test_questions_by_rule_are_borne_out_and_give_nothing_away(samples, title):
    questions = made(title, "--count", 12)
    assert len(questions) == 12 and {"relation", "missing name"} <= {question.kind for question in questions}
    assert cautions(samples, questions) == [] and len(leanings(questions)) == 2
    for question in questions:
        assert not any(holds(question.question, right) for right in question.answers)
        assert any(holds(question.evidence[0][0], right) for right in question.answers)


def test_questions_stop_at_the_guard(samples):
    read = " ".join(samples.text(ENGLISH)[:700].split())
    assert all(q.until == 700 and q.evidence[0][0] in read for q in made(ENGLISH, "--until", 700))
    assert "so little" in yomitoki("questions", ENGLISH, "--until", 0, ok=False).err


def written(kind, question, answer="", *quotes):
    return {"kind": kind, "question": question, "answer": answer, "quotes": quotes}


def test_a_models_question_is_kept_only_if_the_book_bears_it_out(modelled, model):
    weight = "It weighed forty pounds"
    replies = [
        [
            written("fact", "How heavy was the bell?", "forty pounds", weight),
            written("fact", "Did the bell weigh forty pounds?", "forty pounds", weight),
            written("paraphrase", "What was it made of?", "gold", "It was made of gold"),
            written("unanswerable", "What was the goat called?"),
        ],
        [
            written("multi-hop", "What did the thing weigh?", "forty pounds", weight),
            written("fact", "What did it cost?", "a guinea", weight),
            written("unanswerable", "Was the bell whole?"),
        ],
    ]

    def reply(request):
        if request.schema == "Writings":
            return {"questions": replies.pop() if replies else []}
        return answer("No, it was cracked.", "It was cracked") if "bell whole" in request.text else None

    model.reply = reply
    assert "requests" in yomitoki("questions", ENGLISH, "--estimate").out and not model.requests
    assert [question.question for question in made(ENGLISH)] == ["How heavy was the bell?", "What was the goat called?"]


def test_a_failing_model_is_reported_and_rules_can_be_asked_for(modelled, model):
    model.reply = lambda request: failure(401)
    assert "key" in yomitoki("questions", ENGLISH, ok=False).err
    assert made(ENGLISH, "--no-model")


def test_a_topic_is_common_in_the_book_and_said_once_by_its_speaker(library):
    lines = [f"On day {number} the lantern was dark, and Ann Reed waited." for number in range(12)]
    lines += ['"I have hidden the lantern in the loft above the old stable," said Tom Hale.', "Then Tom Hale left."]
    book = library.add("a.txt", data="\n\n".join(lines).encode())[0].book.id
    [topic] = [q for q in make_by_rule(library, library.view(book), 40) if q.kind == "topic"]
    assert (topic.question, topic.favours) == ("What does Tom Hale say about the lantern?", "ties")
    assert "loft" in topic.evidence[0][0]
