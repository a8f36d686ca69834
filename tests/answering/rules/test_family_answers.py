import pytest

from support import ENGLISH, JAPANESE


@pytest.mark.parametrize(
    ("question", "names", "evidence"),
    [
        ("宗一郎の妻は誰ですか？", "静江", "宗一郎の妻の静江"),
        ("宗一郎の奥さんは誰？", "静江", "宗一郎の妻の静江"),
        ("Who is Tobias's daughter?", "Matilda", "Tobias's daughter, Matilda"),
        ("Who is the brother of Matilda?", "Edwin", "Matilda's brother, Edwin"),
    ],
)
def test_a_stated_tie_is_checked(samples, question, names, evidence):
    found = samples.ask(question)
    assert (found.status, found.answer) == ("answered", names) and found.evidence[0].text.startswith(evidence)


@pytest.mark.parametrize(
    "question", ["静江の妻は誰ですか？", "修平の娘は誰？", "Who is Edwin's daughter?", "Who is Agnes's wife?"]
)
def test_a_tie_of_another_kind_direction_or_sex_is_no_answer(samples, question):
    found = samples.ask(question, book=ENGLISH if question.isascii() else JAPANESE)
    assert found.status == "excerpt" and str(found.notes[0]).startswith("The graph has no such tie")


def test_a_readers_tie_must_fit_the_sex_asked(samples):
    view = samples.view(ENGLISH)
    cast = view.graph.by_form
    samples.corrections(view).relate(cast["Mrs. Pollard"], "parent", cast["Jonas"], (0, 9))
    mother, father = (samples.ask(f"Who is Jonas's {word}?") for word in ("mother", "father"))
    assert (mother.status, mother.answer) == ("unverified", "Mrs. Pollard")
    assert (father.status, father.answer) == ("unverified", "Mr. Pollard")


def test_a_list_names_nobody_twice_and_says_that_it_may_be_incomplete(library):
    text = "Ann said so. Ann's brother, Ben, laughed. Ben said no. Ann's brother, Carl, smiled. Carl said yes.\n"
    library.add("a.txt", data=(text * 3).encode())
    found = library.ask("Who are Ann's brothers?")
    assert (found.status, found.answer) == ("answered", "Ben, Carl")
    assert [str(note) for note in found.notes] == ["The book may name others whom the graph does not know."]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who is Ann's mum?", "Mrs. Grey"),
        ("Who is Mr. Holt's sister-in-law?", "Cora Grey"),
        ("How are Cora and Ann related?", "Cora Grey is Ann Grey's sister."),
    ],
)
def test_an_inferred_tie_is_likely_and_gives_its_reasons(greys, question, answer):
    found = greys.ask(question)
    assert (found.status, found.likely, found.answer) == ("unverified", True, answer)
    assert found.evidence and "It is inferred from the sentences shown" in str(found.notes[0])


def test_a_younger_brother_is_not_the_elder(library):
    library.add("a.txt", data=b"Ann said so. Ann's younger brother, Ben, laughed. Ben said no.\n" * 3)
    assert library.ask("Who is Ann's elder brother?").status == "excerpt"


def test_whom_someone_married(samples):
    assert samples.ask("Who did Tobias marry?").answer == "Agnes"
    assert samples.ask("宗一郎は誰と結婚しましたか？").answer == "静江"


def test_someone_known_only_as_a_relative_is_never_a_checked_answer(library):
    text = "修平は笑った。修平は答えた。修平は黙った。修平が母は言った。修平が母は笑った。修平が母は答えた。\n"
    library.add("家.txt", data=(text * 2).encode())
    answer = library.ask("修平の母は誰？")
    assert (answer.answer, answer.status) == ("修平が母", "unverified")
