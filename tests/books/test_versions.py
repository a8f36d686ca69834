"""A stored book is made again only if a version is raised, so a change in what is derived must raise one."""

import json
import zlib

from core.base.digests import digest
from core.books import versions
from core.formats import read_book
from core.samples import STORIES
from core.store.codec import dump_facts
from support import ENGLISH, JAPANESE
from support.family import STORY
from support.files import TRICKY_BOOK, pdf


def test_the_parser_is_unchanged_or_has_a_new_version():
    files = {story.name: story.read_bytes() for story in STORIES}
    files |= {"a.md": TRICKY_BOOK, "a.pdf": pdf(["The mill stood", "still."])}
    bodies = [read_book(data, name)[1] for name, data in files.items()]
    read = [(body.text, [list(vars(chapter).values()) for chapter in body.chapters], body.ruby) for body in bodies]
    assert (versions.PARSER, digest(json.dumps(read))) == (5, "6dbd57810fa1")


def test_the_rules_are_unchanged_or_have_a_new_version(samples):
    samples.add("Greys.txt", data=STORY.encode())
    books = [samples.book(title).id for title in (ENGLISH, JAPANESE, "Greys")]
    facts = [zlib.decompress(dump_facts(samples.store.facts(book)["0-quick"])) for book in books]
    written = json.dumps([json.loads(batch) for batch in facts], sort_keys=True)
    assert (versions.RULES, digest(written)) == (5, "571c1b7a115b")
