from core.retrieval.options import Options
from core.retrieval.retrievers.person_hits import person_hits

FILLER = "Mr. Grey played at cards, and the rain went on.\n\n" * 25
STATED = (
    f"Mr. Grey's sister, Cora, said nothing. Cora smiled. Cora's husband, Mr. Holt, bowed. Mr. Holt laughed.\n\n"
    f"{FILLER}Mr. Holt played the oboe.\n\n{FILLER}Cora played the harp.\n\n{FILLER}"
)


def test_a_chain_of_relatives_is_followed_with_the_evidence_for_each_step(library):
    library.add("a.txt", data=STATED.encode())
    question = "What did Mr. Grey's sister's husband play?"
    options = Options(top_k=12, passage_length=1)
    answer = library.ask(question, options=options)
    found = " ".join(passage.text for passage in answer.passages)
    assert "oboe" in found and "Mr. Grey's sister" in found and "Cora's husband" in found
    assert [{t.subject, t.object} for t in answer.triples[:2]] == [{"Mr. Grey", "Cora"}, {"Cora", "Mr. Holt"}]
    plain = library.ask(question, strategy="hybrid", options=options)
    assert not any("oboe" in passage.text for passage in plain.passages)


def test_a_tie_that_the_graph_lacks_is_searched_for_and_shown_as_inferred(library):
    lines = ["健三は庭にいた。健三は黙っていた。"] * 20 + ["健三には妹があった。春子が笑った。"]
    lines += ["健三は庭にいた。"] * 20 + ["春子は琴を弾いた。春子は歌った。"]
    library.add("a.txt", data="\n".join(lines).encode())
    answer = library.ask("健三の妹は何を弾きましたか？")
    assert ("Found by a first search", "健三 → 妹 → 春子") in [
        (str(step.action), step.detail) for step in answer.trace.steps
    ]
    assert answer.triples[0].inferred and "琴" in answer.answer


def test_a_sentence_is_found_under_whom_its_pronoun_stands_for(library):
    gap = "It rained. " * 150
    text = f"Mr. Holt came in. He opened the box.\n\n{gap}\n\nMrs. Grey came in. She opened the letter.\n\n{gap}" * 2
    library.add("a.txt", data=text.encode())
    view = library.view("a")
    named, referred = (numbers for numbers, _ in person_hits(view, view.graph.by_form["Mrs. Grey"], 1).places)
    assert {view.span(*view.sentence(number)).text for number in referred} == {"She opened the letter."}
    assert len(named) == 2 and "letter" in library.ask("What did Mrs. Grey open?").answer
