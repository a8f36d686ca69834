import re
from itertools import pairwise

from core.models.token_estimates import estimate_tokens
from core.retrieval.options import Options
from support import ENGLISH, JAPANESE
from support.scripted import answer

TALK = """Mrs. Alder met Peter Quill at the gate.

"Where is the lantern?" asked Mrs. Alder.

"It is in the loft," said Peter Quill. "I hid it there."

Then Mrs. Alder went home, and Peter Quill stayed."""


def test_the_best_scene_comes_first_and_whole(modelled, model):
    found = modelled.ask("How much did the bell weigh?", book=ENGLISH, strategy="combined")
    first = re.split(r"\n\[[^\]]*@\d+\] ", model.requests[0].book)[1]
    best = " ".join(found.passages[0].text.split())
    assert best in " ".join(re.sub(r"\{.*?\}", "", first).split()) and len(first) > len(best)


def test_scenes_repeat_no_text_and_grow_with_the_budget(modelled, model):
    shown = sorted(modelled.ask("時計", book=JAPANESE).passages, key=lambda scene: scene.start)
    assert all(one.end <= other.start for one, other in pairwise(shown))
    modelled.ask("時計", book=JAPANESE, options=Options(budget=9000))
    usual, larger = (estimate_tokens(request.book) for request in model.requests)
    assert 600 < usual < 1900 < larger


def test_speakers_are_named_and_a_copied_name_spoils_no_quote(modelled, model):
    modelled.add("gate.txt", data=TALK.encode())
    model.in_turn(answer("In the loft.", '{Peter Quill}"It is in the loft,"'))
    found = modelled.ask("Where is the lantern?", book="gate")
    assert '{Peter Quill}"It is in the loft," said Peter Quill. "I hid' in model.requests[0].book
    assert (found.status, found.evidence[0].text) == ("answered", "It is in the loft")


def test_no_scene_passes_the_guard(modelled, model):
    until = modelled.text(ENGLISH).index("forty pounds")
    modelled.ask("How much did the bell weigh?", book=ENGLISH, until=until)
    assert "forty" not in model.requests[0].book
