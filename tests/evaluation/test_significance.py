from itertools import product

import pytest
from scipy.stats import multinomial

from core.base.errors import InputError, say
from core.evaluation import Question, Results, ScoredAnswer, Versus, configuration, recall_by_characters, versus


@pytest.mark.parametrize(
    ("tally", "words"),
    [
        ((4, 0, 0), "Too few"),
        ((0, 0, 5), "Too few"),
        ((12, 2, 20), "is better"),
        ((2, 12, 20), "is worse"),
        ((3, 3, 150), "equally well"),
        ((0, 0, 0), "Nothing could be scored"),
    ],
)
def test_the_sentence_claims_no_more_than_the_count_shows(tally, words):
    assert words in str(Versus("a", *tally, 0).verdict("b"))


@pytest.mark.parametrize(("mark", "words"), [(1.0, "too easy"), (0.0, "both miss"), (0.5, "equally well")])
def test_ties_at_full_marks_or_at_none_do_not_make_two_strategies_alike(mark, words):
    rows = [ScoredAnswer(Question(at, "a"), name, "answered", answer_match=mark) for at in range(40) for name in "ab"]
    assert words in str(versus(Results(rows), "b", "a").verdict("b"))


def test_the_json_has_the_documented_fields_alone():
    assert list(Versus("a", 1, 0, 2, 0, 2).to_json()) == ["strategy", "wins", "losses", "ties", "skipped", "interval"]


def test_the_interval_holds_the_truth_95_times_in_100():
    tallies = [(w, lost, 12 - w - lost) for w, lost in product(range(13), repeat=2) if w + lost <= 12]
    intervals = {tally: Versus("a", *tally, 0).interval for tally in tallies}
    for win, lose in [(0.05, 0.05), (0.3, 0.1), (0.45, 0.45), (0.2, 0.01), (0.7, 0.1)]:
        holding = [tally for tally, (low, high) in intervals.items() if low <= win - lose <= high]
        assert multinomial.pmf(holding, 12, [win, lose, 1 - win - lose]).sum() >= 0.95


def test_a_failure_is_neither_a_win_nor_a_loss():
    fact = Question(1, "a", kind="fact")
    why = Question(2, "b", kind="why")
    rows = [
        ScoredAnswer(q, name, "answered", answer_match=float(name == "new"))
        for q in (fact, why)
        for name in ("old", "new")
    ]
    rows[2].error = say("It failed.")
    assert versus(Results(rows), "new", "old") == Versus("old", 1, 0, 0, 1)
    assert versus(Results(rows), "old", "new", kind="fact") == Versus("new", 0, 1, 0, 0)


def test_the_curve_ends_at_the_mean_recall():
    rows = [ScoredAnswer(Question(1, "a"), "s", read=read) for read in ([100], [300, None], [])]
    assert recall_by_characters(rows, 500) == [(0, 0), (100, 0.5), (300, 0.75), (500, 0.75)]


def test_a_configuration_has_one_name():
    assert configuration("graph:graph_weight=2.0:depth=2:rerank").name == "graph:rerank:graph_weight=2"
    for name in ("graph:deep=1", "graph:depth=x", "graph:depth=9", "graph:word_weight=nan"):
        with pytest.raises(InputError):
            configuration(name)
