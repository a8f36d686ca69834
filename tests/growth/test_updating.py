import subprocess
import sys

import pytest

from core.base.errors import InputError
from core.evaluation import Question, UserEvaluation
from core.library.api import Library
from core.users.conversations import Request, new_id
from support import ROOT, wait_for
from support.serials import add, episode, friendships, model_ties, serial

QUESTION = "Who was a friend of Nora on day 2?"


def revised(text):
    return text.replace('Nora," said Bram.', 'dear Nora," said Bram, bowing.')


def entity(library, book, name):
    return next(entity for entity in library.graph(book).entities if name in entity.forms)


def asked(reader, question, book):
    reader.chats.ask(talk := new_id(), Request(question, "keyword", (book,)))
    reader.chats.wait(talk, 60)
    return lambda: next(iter(reader.chats.turns(talk).values())).answer


def sent(server, schema):
    return [request for request in server.requests if request.schema == schema]


def test_everything_stays_on_the_same_words(any_store):
    with Library() as library:
        book = add(library, serial(3)).book.id
        reader = library.for_local_user()
        old = library.text(book)
        guard = old.index("So ended day 2")
        library.set_guard(book, guard)
        reader.reading.set_place(book, old.index("Chapter 2"), guard)
        answer = asked(reader, "Who smiled at Clara?", book)
        quoted = [span.text for span in answer().evidence]
        sentence = old.index("Nora smiled at Clara."), old.index(" Clara was a friend")
        nora, clara = (entity(library, book, name) for name in ("Nora", "Clara"))
        reader.corrections(book).relate(clara, "lodger", nora, sentence)
        reader.corrections(book).rename(nora, "The keeper")
        sets = UserEvaluation(reader).sets
        question = Question(1, "Who?", ("The Toll House",), until=guard, evidence=(('morning, Nora," said Bram',),))
        key = sets.add("Mine", [question])

        assert add(library, revised(serial(5))).updated
        new = library.text(book)
        assert new[library.guard(book) :].startswith("So ended day 2") and library.guard(book) != guard
        assert new[reader.reading.place(book).opened :].startswith("Chapter 2")
        assert [new[span.start : span.end] for span in answer().evidence] == quoted != []
        assert not answer().spoils(reader.reading.guards())
        graph = reader.reading.view(book).graph
        assert [r.evidence[0].text for r in graph.relations if r.type == "lodger"] == ["Nora smiled at Clara."]
        assert "The keeper" in [one.name for one in graph.entities]
        (carried,) = sets.saved()[key].questions
        assert carried.until == library.guard(book) and carried.evidence == (('morning, dear Nora," said Bram',),)

        library.undo(book)
        assert (library.text(book), library.guard(book)) == (old, guard)
        assert [old[span.start : span.end] for span in answer().evidence] == quoted
        assert len(reader.corrections(book).history()) == 2
        assert library.maintenance.check().damaged == []
        with pytest.raises(InputError, match="no update to undo"):
            library.undo(book)


@pytest.mark.parametrize("ending", ["", "To be continued.", "Afterword\n\nThank you for reading. " * 3])
def test_whoever_had_read_to_the_end_is_guarded_there(library, ending):
    book = add(library, serial(3) + ending).book.id
    add(library, revised(serial(5)) + ending)
    reader = library.for_local_user()
    view = reader.reading.view(book)
    assert "So ended day 3" in view.text[-40:] and "Edith" not in view.text
    assert "Edith" not in str(reader.suggested_questions(book))
    assert str(reader.reading.news(book)) == "2 new episodes"
    add(library, revised(serial(6)) + ending)
    assert str(reader.reading.news(book)) == "3 new episodes"
    library.set_guard(book, None)
    assert reader.reading.news(book) is None


def test_an_answer_whose_quote_was_revised_is_no_longer_checked(library):
    book = add(library, serial(3) + "Nora's brother, Tom, came home. Tom slept.\n\n").book.id
    reader = library.for_local_user()
    reader.chats.ask(talk := new_id(), Request("Who is Nora's brother?", "combined", (book,)))
    reader.chats.wait(talk, 60)
    assert [turn.answer.status for turn in reader.chats.turns(talk).values()] == ["answered"]
    add(library, serial(3) + "Nora's cousin, Tom, came home. Tom slept.\n\n" + episode(4))
    (turn,) = reader.chats.turns(talk).values()
    assert turn.answer.status == "unverified" and "cousin" in turn.answer.evidence[0].text


def test_undoing_keeps_what_was_made_in_the_new_episodes_harmless(library):
    book = add(library, serial(3)).book.id
    add(library, serial(5))
    library.set_guard(book, None)
    reader = library.for_local_user()
    answer = asked(reader, "Who smiled at Felix?", book)
    reader.corrections(book).add("day 5")
    reader.corrections(book).merge(entity(library, book, "Felix"), entity(library, book, "Bram"))
    library.undo(book)
    assert answer().status == "unverified" and answer().evidence == []
    assert "Felix" not in str(library.graph(book).to_json()) and "day 5" not in str(library.graph(book).to_json())
    add(library, serial(5))
    assert answer().spoils(reader.reading.guards())
    assert "Bram" in entity(library, book, "Felix").forms and entity(library, book, "day 5").mentions == 1


@pytest.mark.parametrize("context", [None, 4096])
def test_one_new_episode_costs_two_requests(model, any_store, context):
    model.reply = friendships
    with Library(window=2000, **({"context_tokens": context} if context else {})) as library:
        book = add(library, serial(9, sentences=40)).book.id
        assert library.build(book).windows > 2
        ties = model_ties(library, book)
        for last in (10, 11):
            model.requests.clear()
            add(library, revised(serial(last, sentences=40)))
            assert set(ties) <= set(model_ties(library, book)) and model.requests == []
            assert library.estimate(book).requests == 2
            assert library.build(book).complete and len(model.requests) == 2
            assert sent(model, "Extraction")[0].book.strip() == episode(last, 40).strip()
        assert len(model_ties(library, book)) == len(ties) + 2
        model.requests.clear()
        library.undo(book)
        assert len(model_ties(library, book)) == len(ties) + 1
        assert library.build(book).complete and model.requests == []


def test_a_rewritten_episode_is_read_again(model):
    model.reply = friendships
    with Library(window=1000) as library:
        book = add(library, serial(9, sentences=20)).book.id
        windows = library.build(book).windows
        model.requests.clear()
        add(library, serial(9, sentences=20).replace(episode(2, 20), episode(2, 20, "new")), to=book)
        assert library.build(book).complete and 0 < len(sent(model, "Extraction")) < windows - 1
        assert any(episode(2, 20, "new")[200:300] in request.book for request in sent(model, "Extraction"))


def test_only_new_and_revised_chunks_get_vectors(model, any_store):
    with Library(embeddings="openai") as library:
        book = add(library, serial(6)).book.id
        library.embed(book)
        model.requests.clear()
        add(library, revised(serial(7)))
        library.embed(book)
        texts = [text for request in model.requests for text in request.body["input"]]
        assert texts and all(text.strip() in episode(7) or "bowing" in text for text in texts)
        assert "spare" not in library.store.part_names(book)
        view = library.view(book)
        fresh = library.embedder().passages([view.text[slice(*chunk)] for chunk in view.cuts.chunks])
        assert abs(view.vectors(library.embedder().name) - fresh).max() < 0.01


def test_only_the_owner_or_an_administrator_updates(any_store, monkeypatch):
    monkeypatch.setenv("YOMITOKI_ADMIN", "oda")
    with Library() as library:
        for name in ("ann", "ben", "oda"):
            library.store.put("account", name, "no password")
        ann, ben, oda = (library.for_account(f"password:{name}") for name in ("ann", "ben", "oda"))
        book = add(ann.access, serial(2)).book
        assert "owner or an administrator" in str(add(ben.access, episode(3), to=book.id).error)
        his = add(ben.access, serial(3))
        assert not his.updated and "only its owner" in str(his.remark) and library.book(book.id) == book
        ben.access.remove(his.book.id)
        assert add(oda.access, serial(4)).updated and library.book(book.id).owner == book.owner
        assert [reader.reading.guards() for reader in (ann, ben, oda)] == [{book.id: book.length}] * 3
        with pytest.raises(InputError, match="owner or an administrator"):
            ben.access.undo(book.id)


def test_nobody_elses_file_touches_a_private_book(library):
    ann = library.for_account("password:ann")
    ann.reading.prefer("private", "yes")
    job = ann.editor.add("toll.txt", serial(2).encode())
    wait_for(lambda: not job.active)
    added = add(library, serial(3))
    assert not added.updated and added.remark is None
    job = ann.editor.add("toll.txt", serial(4).encode())
    wait_for(lambda: not job.active)
    assert job.result[0].updated and library.book(job.result[0].book).private
    assert library.book(added.book.id) == added.book


def test_a_kill_leaves_the_update_whole_or_not_begun(library, home, tmp_path):
    book = add(library, serial(2)).book
    (tmp_path / "later.txt").write_text(revised(serial(4)))
    subprocess.run([sys.executable, ROOT / "tests/support/crash.py", home, tmp_path / "out", "update"], check=True)
    *killed, finished = map(Library, sorted((tmp_path / "out").iterdir()))
    assert len(killed) > 5 and len(finished.book(book.id).chapters) == 4 and finished.guard(book.id)
    for other in killed:
        assert other.books() == [book] and other.guard(book.id) is None and other.maintenance.check().damaged == []


def test_a_grown_book_goes_through_a_backup_and_newer_rules(library, tmp_path, monkeypatch):
    book = add(library, serial(2)).book.id
    library.maintenance.back_up(tmp_path / "early")
    add(library, episode(3), to=book)
    text = library.text(book)
    assert "another text" in str(library.maintenance.restore(tmp_path / "early").problems[0])
    library.maintenance.back_up(tmp_path / "late")
    monkeypatch.setattr("core.books.versions.PARSER", 999)
    with Library(tmp_path / "other") as other:
        assert other.maintenance.restore(tmp_path / "late").problems == []
        assert (other.text(book), other.guard(book)) == (text, library.guard(book))
        assert len(other.undo(book).chapters) == 2
