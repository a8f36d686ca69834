"""A library that any release stored opens whole."""

import gzip

import pytest

from core.base.errors import InputError
from core.library import Library
from core.store import FILE_NAME
from core.store.protocol import FORMAT_VERSION
from core.users.accounts import sign_in
from support.releases import FOLDER, TEXT, load_neo4j


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_library_opens_whole(either_store, version, home, model, request):
    data = gzip.decompress((FOLDER / f"{either_store}-format-{version}.gz").read_bytes())
    if either_store == "neo4j":
        load_neo4j(request.getfixturevalue("neo4j"), data)
    else:
        home.mkdir()
        (home / FILE_NAME).write_bytes(data)
    with Library(model="m") as library:
        (book,) = library.books()
        view = library.view(book.id)
        assert (book.title, book.author, [c.title for c in book.chapters]) == ("峠の茶屋", "山田太郎", ["一", "二"])
        assert view.text.endswith("太郎は叫んだ。") and view.ruby[0].reading == "とうげ"
        assert library.store.part(book.id, "original") == TEXT.encode("cp932")
        assert view.vectors(view.entry.embedder).shape == (2, 384)
        assert view.graph.by_form["旅の人"].description == "団子の客" and view.graph.by_form["春子"].name == "おかみ"
        assert "spouse" in [relation.type for relation in view.graph.relations]
        assert "三本" in library.ask("だんご", strategy="keyword").passages[0].text
        assert len(list(library.store.records("reply"))) == 1
        with pytest.raises(InputError):
            sign_in(library.store, "x", "x", "ann", "not her own")
        reader = library.reader(sign_in(library.store, "x", "x", "ann", "her own"))
        (talk,) = reader.conversations()
        assert reader.positions() == {book.id: 30} and reader.open(talk).turns[0].answer == "4回"
