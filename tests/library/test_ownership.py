import sqlite3
import threading
from contextlib import closing

import pytest

from core.base.errors import InputError
from core.books.add_and_edit import Added
from core.evaluation import Question, UserEvaluation
from core.library.api import Library
from core.retrieval.routing import book_choice
from core.samples import STORIES
from core.users.conversations import Request, new_id
from support import ENGLISH, JAPANESE, wait_for
from support.scripted import answer

REFUSED = "owner or an administrator"


@pytest.fixture
def shared(any_store, monkeypatch):
    monkeypatch.setenv("YOMITOKI_ADMIN", "oda")
    with Library() as library:
        library.add(STORIES[0])
        yield library


def people(library):
    return [library.for_account(f"password:{name}") for name in ("ann", "ben", "oda")]


def add(reader, private=False):
    reader.reading.prefer("private", "yes" if private else "")
    job = reader.editor.add("ferry.md", STORIES[1].read_bytes())
    wait_for(lambda: not job.active)
    return Added("ferry.md", reader.access.book(job.result[0].book), known=job.result[0].known)


def titles(reader):
    return [book.title for book in reader.reading.books().values()]


def asked(reader, question, **more):
    reader.chats.ask(talk := new_id(), Request(question, "combined", **more))
    reader.chats.wait(talk, 60)
    (turn,) = reader.chats.turns(talk).values()
    return turn


def test_only_the_owner_or_an_administrator_changes_a_book(shared):
    ann, ben, oda = people(shared)
    own = add(ann).book.id
    old = shared.book(JAPANESE).id
    for book in (own, old):
        for change in (
            lambda book: ben.editor.remove(book),
            lambda book: ben.access.remove(book),
            lambda book: ben.editor.edit(shared.book(book), "Mine", "", shared.book(book).encoding),
            lambda book: ben.editor.set_private(book, True),
        ):
            with pytest.raises(InputError, match=REFUSED):
                change(book)
    assert add(ben).known and titles(ben) == [JAPANESE, ENGLISH]
    ann.editor.edit(shared.book(own), "Hers", "", shared.book(own).encoding)
    oda.editor.remove(old)
    assert titles(ben) == ["Hers"]


@pytest.mark.parametrize("candidates", [0, 12])
def test_a_private_book_is_nowhere_to_be_found(shared, monkeypatch, candidates):
    ann, ben, oda = people(shared)
    shared.add("Other.txt", data=b"The mill stood still. Nobody came to the mill.")
    book = add(ann, private=True).book.id
    monkeypatch.setattr(book_choice, "CANDIDATES", candidates or 1)  # with more books than this, the store is asked
    assert asked(ann, "Who is Tobias's wife in The Ferry Bell?").answer.books == [book]
    for other in (ben, oda):
        assert titles(other) == [JAPANESE, "Other"]
        for question in ("Who is Tobias's wife in The Ferry Bell?", "Tobias", 'How often is "Tobias" in all books?'):
            assert book not in repr(asked(other, question, in_hand=book).answer)
        assert asked(other, "Tobias", books=(book,)).answer is None
        for name in (book, ENGLISH):
            with pytest.raises(InputError, match="No book"):
                other.reading.view(name)
    ann.editor.set_private(book, False)
    assert ENGLISH in titles(ben)


@pytest.mark.parametrize("from_the_start", [True, False])
def test_adding_a_text_tells_nothing_of_a_private_copy(shared, from_the_start):
    ann, ben, _ = people(shared)
    hers = add(ann, private=from_the_start).book
    ann.editor.set_private(hers.id, True)
    his = add(ben)
    assert not his.known and his.book.id != hers.id and add(ben).known
    ben.editor.remove(his.book.id)
    assert hers.id in ann.reading.books()


@pytest.mark.parametrize("going", ["set_private", "remove"])
def test_a_hidden_answer_stays_hidden_when_its_book_goes(shared, going):
    ann, ben, _ = people(shared)
    book = add(ann).book.id
    assert "Agnes" in asked(ben, "Who is Tobias's wife?").answer.answer
    ben.reading.set_guard(book, 10)
    ann.editor.remove(book) if going == "remove" else ann.editor.set_private(book, True)
    (talk,) = ben.chats.titles()
    assert "Agnes" not in ben.chats.as_markdown(talk) and asked(ben, "時計").answer


def test_a_backup_keeps_owners_and_privacy(shared, tmp_path):
    add(people(shared)[0], private=True)
    shared.maintenance.back_up(tmp_path / "backup")
    restored = Library(tmp_path / "other", neo4j_uri="")
    restored.maintenance.restore(tmp_path / "backup")
    assert [titles(reader) for reader in people(restored)] == [[JAPANESE, ENGLISH], [JAPANESE], [JAPANESE]]


def test_a_repair_neither_shares_a_book_nor_frees_a_name(library, home):
    library.accounts.join("", "Ann", "secret1")
    add(library.for_account("password:ann"), private=True)
    with closing(sqlite3.connect(home / "library.sqlite")) as db, db:
        db.execute("UPDATE books SET details = x'00'")
        db.execute("UPDATE records SET value = 'x' WHERE kind = 'account'")
    (mended := Library()).maintenance.repair()
    assert len(mended.books()) == 1 and titles(mended.for_account("password:ben")) == []
    with pytest.raises(InputError, match="taken"):
        mended.accounts.join("", "Ann", "secret2")


def test_a_correction_is_not_undone_or_overruled_by_another(shared):
    ann, ben, oda = people(shared)
    book = shared.book(JAPANESE).id

    def person():
        return shared.graph(book).by_form["源蔵"]

    ann.corrections(book).rename(person(), "番頭さん")
    (made,) = ben.corrections(book).history()
    with pytest.raises(InputError, match=REFUSED):
        ben.corrections(book).undo(made.key)
    for overrule in (lambda c: c.rename(person(), "誰か"), lambda c: c.hide(person())):
        with pytest.raises(InputError, match="someone else"):
            overrule(ben.corrections(book))
    ben.corrections(book).retype(person(), "group")
    assert (person().name, made.owner) == ("番頭さん", ann.user.id)
    oda.corrections(book).undo(made.key)
    assert person().name == "源蔵"


def test_a_job_is_cancelled_by_its_owner_and_seen_only_with_its_book(shared):
    ann, ben, oda = people(shared)
    books = [shared.book(JAPANESE).id, add(ann, private=True).book.id]
    release = threading.Event()
    first, second = (ann.jobs.start("build", book, lambda job: release.wait()) for book in books)
    assert (ann.jobs.running(), ben.jobs.running()) == ([first, second], [first])
    with pytest.raises(InputError, match=REFUSED):
        ben.jobs.cancel(first)
    oda.jobs.cancel(second)
    release.set()
    assert [job.stop.is_set() for job in (first, second)] == [False, True]


def test_a_shared_set_is_changed_only_by_its_owner_and_goes_with_its_book(shared):
    ann, ben, oda = people(shared)
    book = add(ann).book.id
    hers, his, heads = (UserEvaluation(reader).sets for reader in (ann, ben, oda))
    key = hers.add("Quiz", [Question(1, "Who?", (ENGLISH,))])
    assert key not in his.all() and len(his.all()) == 1  # the samples'
    hers.share(key, True)
    (seen,) = (name for name, found in his.all().items() if found.name == "Quiz")
    for change in (his.remove, lambda key: his.rename(key, "Mine"), lambda key: his.share(key, False)):
        with pytest.raises(InputError, match=REFUSED):
            change(seen)
    heads.rename(seen, "Week 1")
    assert hers.all()[key].name == "Week 1"
    ann.editor.set_private(book, True)
    assert seen not in his.all()


def test_only_an_administrator_runs_the_server(shared):
    ann, _, oda = people(shared)
    for task in (
        ann.maintenance.check,
        ann.members.all,
        lambda: ann.members.allow(ann.user.id, 9),
        ann.model_setup.disconnect,
    ):
        with pytest.raises(InputError, match="Only an administrator"):
            task()
    oda.members.allow(ann.user.id, 9)
    assert ann.members.me().limit == 9


def test_an_allowance_ends_the_days_requests_but_not_the_asking(model, shared):
    model.reply = lambda request: answer("十五円。", "十五円")
    ann, ben, oda = people(shared)
    first = asked(ann, "修平は源蔵からいくら借りましたか？").answer
    assert ann.members.me().spent == first.usage.tokens > 0
    oda.members.allow(ann.user.id, first.usage.tokens + 10)
    model.requests.clear()
    second = asked(ann, "修平は源蔵からいくら借りましたか？").answer
    job = ann.model_jobs.build(shared.book(JAPANESE).id, None)
    wait_for(lambda: not job.active)
    assert model.requests == [] and second.passages and "tokens for today" in str(second.error)
    assert "tokens for today" in str(job.error or job.result.stopped)
    assert asked(ben, "修平は源蔵からいくら借りましたか？").answer.usage.requests
    shared.store.put("spent", ann.user.id, '{"day": "2020-01-01", "tokens": 99999}')
    assert ann.members.me().spent == 0


def test_a_private_copy_is_made_beside_a_shared_one(shared):
    ann, ben, _ = people(shared)
    public = add(ben).book
    private = add(ann, private=True).book
    assert private.private and private.id != public.id and add(ann, private=True).book.id == private.id
    ann.corrections(private.id).rename(ann.reading.view(private.id).graph.by_form["Agnes"], "Aggie")
    assert "Aggie" not in ben.reading.view(public.id).graph.by_form


def test_the_app_without_sign_in_sees_no_private_book(shared):
    add(people(shared)[0], private=True)
    assert titles(shared.for_local_user()) == [JAPANESE] and len(shared.books()) == 2
    with pytest.raises(InputError, match="has private books"):
        shared.for_local_user().maintenance.back_up()


@pytest.mark.parametrize("order", [("rename", "merge"), ("merge", "rename"), ("merge", "hide"), ("rename", "assign")])
def test_a_rename_cannot_be_overridden_by_way_of_a_merge(shared, order):
    ann, ben, _ = people(shared)
    book = add(ann).book.id

    def named(form):
        return ben.reading.view(book).graph.by_form[form]

    steps = {
        "rename": lambda: ben.corrections(book).rename(named("Tobias"), "Fool"),
        "merge": lambda: ben.corrections(book).merge(named("Tobias"), named("Jonas")),
        "assign": lambda: ben.corrections(book).assign(named("Jonas"), "Jonas", (0, 9999), "all", named("Tobias")),
        "hide": lambda: ben.corrections(book).hide(named("Tobias")),
    }
    ann.corrections(book).rename(named("Jonas"), "The smith")
    steps[order[0]]()
    with pytest.raises(InputError, match="by someone else"):
        steps[order[1]]()
    assert named("Jonas").name == "The smith"
