from core.books.character_cards import card_of, meetings_of, passages_about
from support.family import STORY


def test_a_card_stops_at_the_guard(greys):
    view = greys.view("Greys", STORY.index("Chapter 2"))
    card = card_of(view, view.graph.by_form["Ann"])
    assert [(kin.role, other.name) for other, kin, _ in card.ties][-1] == ("sister", "Cora Grey")
    assert [(other.name, count) for other, count in card.talks] == [("Mr. Grey", 12)]
    assert [line.text for line in card.lines] == ["“Papa, may we go?”"] * 6


def test_two_together(greys):
    view = greys.view("Greys")
    (scene,) = meetings_of(view, view.graph.by_form["Ann"], view.graph.by_form["Mr. Grey"])
    assert [speech.text for speech in scene.exchange] == ["“Papa, may we go?”", "“Ask your mother,”"] * 6


def test_every_passage_follows_other_names_and_pronouns(library):
    text = (
        "Miss Ann Grey said no.\n\nIt rained.\n\nShe wept.\n\nIt cleared.\n\nMiss Grey said yes.\n\nMr. Grey said so.\n"
    )
    view = library.view(library.add("a.txt", data=text.encode())[0].book.id)
    passages = passages_about(view, view.graph.by_form["Miss Grey"])
    assert [passage.text for passage in passages] == ["Miss Ann Grey said no.", "She wept.", "Miss Grey said yes."]
