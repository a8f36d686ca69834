import pytest

from core.library import Library
from core.retrieval.options import Options
from core.users.reader import Conversation, as_markdown
from support import ENGLISH, JAPANESE
from support.scripted import answer, failure

WEIGHT = "How much did the bell weigh?"


def test_without_a_model_the_answer_is_an_excerpt(samples):
    found = samples.ask("修平は源蔵からいくら借りましたか？")
    assert (found.status, found.strategy, found.usage.requests) == ("excerpt", "combined", 0)
    assert "十五円" in found.answer and len(found.answer) <= 120 and found.triples


@pytest.mark.parametrize(
    ("question", "word", "reply"),
    [
        ("「銀時計」は何回出てきますか？", "銀時計", "4回"),
        ("ゴロという名前は何度登場しますか", "ゴロ", "2回"),
        ("「宇宙船」の登場回数は？", "宇宙船", "0回"),
        ("銀時計は全部で何回出てきますか", "銀時計", "4回"),
        (f"{JAPANESE}に了念和尚という名前は作中に何回登場しますか", "了念和尚", "4回"),
        ("この本のゴロの登場回数は？", "ゴロ", "2回"),
        ("How many times does goat appear?", "goat", "2 times"),
        (f'How often is the word "she" used in {ENGLISH}?', "she", "3 times"),
    ],
)
def test_counts_are_exact_and_ask_no_model(modelled, model, question, word, reply):
    found = modelled.ask(question, book=ENGLISH if word.isascii() else JAPANESE)
    assert (found.status, found.answer, model.requests) == ("answered", reply, [])
    assert [span.text.lower() for span in found.evidence] == [word] * int(reply[0])


def test_a_count_finds_its_book_and_can_be_followed_up(samples):
    first = samples.ask("「ゴロ」の登場回数は？")
    assert samples.ask("では「彼女」は？", history=[first]).answer == "0回"
    assert samples.ask('How many times does "goat" appear in all books?').books == [samples.book(ENGLISH).id]


@pytest.mark.parametrize(
    "question",
    [
        "徳兵衛は帳面を何度めくりましたか？",
        "前半で「銀時計」は何回出てきますか？",
        "「団子」は何個ありますか？",
        "How many times did Mr. Pollard offer to buy it?",
        "How many times does Jonas appear in disguise?",
        "How many times is the bell used?",
        'How many times do "bell" and "goat" appear?',
    ],
)
def test_how_often_something_happened_is_no_word_count(samples, question):
    assert samples.ask(question).status == "excerpt"


def test_family_is_looked_up_only_where_a_sentence_says_so(samples):
    wife = samples.ask("宗一郎の妻は誰ですか？")
    assert (wife.status, wife.answer) == ("answered", "静江") and "宗一郎の妻の静江" in wife.evidence[0].text
    assert samples.ask("静江の妻は誰ですか？").status == "excerpt"
    assert samples.ask("修平の母は誰ですか？").status == "excerpt"


@pytest.mark.parametrize(
    ("first", "then", "reply"),
    [("Who is Tobias's daughter?", "And his wife?", "Agnes"), ("宗一郎の妻は誰？", "では、その娘は？", "小夜子")],
)
def test_a_follow_up_keeps_its_subject_and_book(samples, first, then, reply):
    earlier = samples.ask(first)
    later = samples.ask(then, history=[earlier])
    assert (later.books, later.answer) == (earlier.books, reply)


def test_who_someone_is(samples):
    assert "old Jonas Thackray" in samples.ask("Who is Jonas?").answer
    assert "徳兵衛の妹のお民" in samples.ask("お民って誰だっけ？").answer
    assert samples.ask("お民は誰？", book=JAPANESE, until=900).status == "not_found"
    assert samples.ask("登場人物を教えて", book=JAPANESE).answer.startswith("真壁恭介、柏木宗一郎")
    assert "takes a chat model" in str(samples.ask("あらすじは？", book=JAPANESE).notes[0])


def test_a_quote_is_shown_in_the_books_own_words(modelled, model):
    model.in_turn(answer("Forty pounds.", "it  weighed, forty pounds!", "It weighed a ton"))
    found = modelled.ask(WEIGHT, strategy="combined")
    assert (found.status, [span.text for span in found.evidence]) == ("answered", ["It weighed forty pounds"])
    assert "dropped" in str(found.notes[0]) and found.usage.tokens == 110


@pytest.mark.parametrize(
    ("reply", "status", "text"),
    [
        (answer('It was "as heavy as sin".', "as heavy as sin"), "unverified", "It was as heavy as sin."),
        (
            answer("「私が『鐘』を捨てた」 'I sank it'", "Tobias Wren … fifth plate"),
            "unverified",
            "私が鐘を捨てた I sank it",
        ),
        (answer("Heavy.", "It weighed … Nobody put that"), "answered", "Heavy."),
        (answer("Who knows", status="not_found"), "not_found", "Not found in the book."),
        (answer("No.", "It was cracked", status="false_premise"), "false_premise", "No."),
        (answer("No.", status="false_premise"), "unverified", "No."),
        ('He says "It weighed forty pounds".', "answered", 'He says "It weighed forty pounds".'),
    ],
)
def test_the_status_follows_the_evidence(modelled, model, reply, status, text):
    model.in_turn(reply)
    found = modelled.ask(WEIGHT, strategy="combined")
    assert (found.status, found.answer) == (status, text)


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
        return answer("A quarrel ends.", "It was cracked")

    model.reply = reply
    first, second = (modelled.ask("What is it about?", book=ENGLISH, strategy="global") for _ in range(2))
    assert first.usage.requests > 2 and second.usage.requests == 1
    assert second.status == "answered" and "pirates" not in model.requests[-1].text


def test_the_environments_key_goes_only_to_its_own_server(modelled, model):
    Library().ask(WEIGHT, strategy="combined")
    Library(openai_base_url=model.url.replace("127.0.0.1", "localhost")).ask(WEIGHT, strategy="combined")
    assert [request.key for request in model.requests] == ["environment-key", "none"]


def test_conversations_are_each_persons_own(either_store, library):
    library.add("a.txt", data=b"The *mill* stood still.")
    talk, mine = Conversation(turns=[library.ask("mill")]), library.reader("me")
    mine.save(talk)
    assert mine.open(talk.id) == talk and library.reader("you").open(talk.id).turns == []
    assert "> The \\*mill\\* stood still.\n>\n> — a, 0–23" in as_markdown(
        talk.turns, {b.id: b for b in library.books()}
    )
    mine.delete(talk.id)
    assert mine.conversations() == {}
