"""The graph that needs no model."""

from support import ENGLISH, JAPANESE
from support.graphs import graph_of, ties


def test_the_japanese_cast_and_family(samples):
    graph = samples.graph(JAPANESE)
    assert graph.by_form["源さん"] is graph.by_form["源蔵"]
    assert graph.by_form["宗一郎"].name == "柏木宗一郎"
    assert graph.by_form["白浜"].type == "place"
    assert not {"顔", "時計", "声"} & graph.by_form.keys()
    assert ties(graph) >= {
        ("柏木宗一郎", "spouse", "静江"),
        ("柏木宗一郎", "parent", "修平"),
        ("修平", "sibling", "小夜子"),
        ("鳴海先生", "same_as", "宗次郎"),
        ("真壁恭介", "追う", "修平"),
    }


def test_the_english_cast_and_family(samples):
    assert ties(samples.graph(ENGLISH)) >= {
        ("Tobias Wren", "spouse", "Agnes"),
        ("Tobias Wren", "parent", "Matilda"),
        ("Matilda", "sibling", "Edwin"),
        ("Mr. Pollard", "spouse", "Mrs. Pollard"),
    }


def test_a_shared_surname_fuses_nobody(library):
    text = "山田太郎は笑った。山田次郎は答えた。太郎は言った。次郎は叫んだ。山田は黙った。\n" * 4
    graph = graph_of(library, text)
    assert graph.by_form["太郎"] is graph.by_form["山田太郎"]
    assert graph.by_form["太郎"] is not graph.by_form["次郎"]


def test_a_narrator_is_a_character(library):
    assert graph_of(library, "私は駅まで歩いた。私の妻の春子は笑った。\n" * 8).by_form["私"].type == "character"


def test_every_span_holds_what_it_claims(samples):
    for book in samples.books():
        graph = samples.graph(book.id)
        text = samples.text(book.id)
        assert all(text[start:end] in entity.forms for entity in graph.entities for start, end in entity.spans)
        for relation in (relation for relation in graph.relations if not relation.inferred):
            assert any(form in text[relation.start : relation.end] for form in graph.by_id[relation.target].forms)


def test_a_disguise_is_unknown_until_its_reveal(samples):
    reveal = samples.text(JAPANESE).index("鳴海先生の正体")
    assert ("鳴海先生", "same_as", "宗次郎") not in ties(samples.graph(JAPANESE, until=reveal))
    assert ("鳴海先生", "same_as", "宗次郎") in ties(samples.graph(JAPANESE, until=reveal + 20))
