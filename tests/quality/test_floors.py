"""No quality figure may fall on two stories written for this test. When one rises, raise its floor.

The stories are model-written and their gold files model-labelled. docs/benchmarks.md defines each figure.
"""

from pathlib import Path

import pytest

from benchmarks.quality.__main__ import score
from core.retrieval.options import Options

HERE = Path(__file__).parent
STORIES = {path.stem: path for path in (HERE / "stories").glob("*.txt")}
# By gold file, each figure's right cases over all its cases.
FLOORS = {
    "ferry-bell-cast.json": {
        "cast_found": 9 / 9,
        "not_wrongly_merged": 9 / 9,
        "one_node_each": 9 / 9,
        "family_found": 10 / 13,
        "family_right": 10 / 10,
        "kin_answered": 20 / 26,
        "kin_checked_is_right": 7 / 7,
        "kin_likely_is_right": 13 / 13,
    },
    "ferry-bell-rows.jsonl": {
        "speaker_found": 45 / 53,
        "speaker_right": 45 / 52,
        "verbatim": 1,
        "evidence@512": 10 / 12,
        "evidence@2048": 12 / 12,
        "evidence@4096": 12 / 12,
        "answer_holds_gold": 10 / 12,
        "attempts_answerable": 12 / 12,
    },
    "kiri-no-kura-cast.json": {
        "cast_found": 9 / 9,
        "not_wrongly_merged": 9 / 9,
        "one_node_each": 9 / 9,
        "family_found": 13 / 13,
        "family_right": 13 / 13,
        "kin_answered": 23 / 26,
        "kin_checked_is_right": 8 / 8,
        "kin_likely_is_right": 15 / 15,
    },
    "kiri-no-kura-rows.jsonl": {
        "speaker_found": 59 / 69,
        "speaker_right": 59 / 69,
        "verbatim": 1,
        "evidence@512": 12 / 12,
        "evidence@2048": 12 / 12,
        "evidence@4096": 12 / 12,
        "answer_holds_gold": 10 / 12,
        "attempts_answerable": 12 / 12,
    },
}


@pytest.mark.parametrize("gold", FLOORS)
def test_no_figure_falls_below_its_floor(library, gold):
    tally = score(library, STORIES, HERE / "gold" / gold, "combined", Options())
    shares = {figure: tally.right[figure] / cases for figure, cases in tally.cases.items()}
    fallen = [figure for figure, floor in FLOORS[gold].items() if shares.get(figure, 0) < floor]
    assert not fallen, f"\n{tally}"
