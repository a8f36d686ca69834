import json

from benchmarks.quality.__main__ import score
from core.retrieval.options import Options
from support.family import STORY


def test_the_scorer_counts_what_is_right_and_what_is_not(library, tmp_path):
    (tmp_path / "greys.txt").write_text(STORY, "utf-8")
    people = [{"name": name, "aliases": [], "sex": "f"} for name in ("Ann", "Cora", "Mrs. Grey", "Zoe")]
    cast = {"characters": people, "relations": [["Ann", "sibling", "Cora"], ["Zoe", "parent", "Ann"]]}
    question = {"question": "Who called at noon?", "kind": "fact", "answer": "Holt", "evidence": [["called at noon"]]}
    rows = [
        {"quote": "Ask your mother", "speaker": ["Mr. Grey"]},
        {"quote": "may we go", "speaker": ["Cora"]},
        question,
    ]
    (tmp_path / "cast.json").write_text(json.dumps({"greys": cast}))
    (tmp_path / "rows.jsonl").write_text("\n".join(json.dumps(row | {"book": "greys"}) for row in rows))
    figures = {}
    for gold in ("cast.json", "rows.jsonl"):
        tally = score(library, {"greys": tmp_path / "greys.txt"}, tmp_path / gold, "keyword", Options())
        figures |= {name: (tally.right[name], count) for name, count in tally.cases.items()}
    expected = {"cast_found": (3, 4), "family_found": (1, 2), "family_right": (1, 3), "speaker_found": (1, 2)}
    assert {name: figures[name] for name in expected} == expected
    assert figures["evidence@512"] == figures["answer_holds_gold"] == (1, 1)
