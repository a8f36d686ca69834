"""Graph extraction, with the real client against a scripted server."""

import json
import subprocess
import threading

import pytest

from core.base.errors import InputError, ModelError
from core.library.api import Library
from support import COMMAND, ENGLISH, JAPANESE, free_port, wait_for
from support.scripted import completion, failure

FOUND = {
    "entities": [
        {"name": "Matilda", "type": "character", "aliases": ["Tilda", "Mattie"], "description": "a sharp girl"},
        {"name": "the bell", "type": "object", "aliases": [], "description": ""},
        {"name": "Napoleon", "type": "character", "aliases": [], "description": ""},
    ],
    "relations": [
        {"source": "Matilda", "type": "rings", "target": "the bell", "quote": "then matilda rang it,"}
        | {"properties": [{"name": "time", "value": "dusk"}]},
        {"source": "Matilda", "type": "steals", "target": "the bell", "quote": "Matilda stole the bell"},
    ],
}


@pytest.fixture
def windowed(modelled):
    return Library(window=900, concurrency=6)


@pytest.mark.parametrize("wrapping", ["{}", "```json\n{}\n```", "<think>{{hm}}</think>Here it is: {}"])
def test_only_what_the_window_holds_is_kept(modelled, model, wrapping):
    model.in_turn(wrapping.format(json.dumps(FOUND)))
    report = modelled.build(ENGLISH)
    graph = modelled.graph(ENGLISH)
    text = modelled.text(ENGLISH)
    assert (report.complete, report.dropped_names, report.dropped_quotes) == (True, 2, 1)
    assert graph.by_form["Tilda"].description == "a sharp girl" and "Napoleon" not in graph.by_form
    (rings,) = [relation for relation in graph.relations if relation.type in ("rings", "steals")]
    assert rings.properties == {"time": "dusk"} and text[rings.start : rings.end].startswith("Then Matilda rang it")
    assert "Tilda" not in modelled.graph(ENGLISH, until=len(text) - 1).by_form


def test_windows_run_side_by_side_with_hints_and_a_rebuild_sends_nothing(windowed, model):
    together = threading.Barrier(4, timeout=60)

    def hold_the_first_four(request):
        if any(request is early for early in model.requests[:4]):
            together.wait()

    model.reply = hold_the_first_four
    estimate = windowed.estimate(JAPANESE)
    assert not model.requests and estimate.dollars is None
    report = windowed.build(JAPANESE)
    assert report.complete and len(model.requests) == report.windows <= estimate.requests
    assert sum(len(request.book) for request in model.requests) == windowed.book(JAPANESE).length
    assert all(
        "真壁" in request.text.partition("<book>\n")[0] for request in model.requests if "真壁は" in request.book
    )
    assert windowed.estimate(JAPANESE).requests == windowed.build(JAPANESE).usage.requests == 0


def test_a_word_given_to_two_people_does_not_join_them(windowed, model):
    def reply(request):
        if request.schema == "Extraction":
            name = "徳兵衛" if "徳兵衛" in request.book else "源蔵"
            return {"entities": [{"name": name, "aliases": ["時計"]}]}
        return None

    model.reply = reply
    windowed.build(JAPANESE)
    assert windowed.graph(JAPANESE).by_form["徳兵衛"] is not windowed.graph(JAPANESE).by_form["源蔵"]


def test_one_mistaken_alias_does_not_make_a_daughter_her_father(modelled, model):
    model.in_turn({"entities": [{"name": "Tobias", "aliases": ["Matilda"]}]})
    modelled.build(ENGLISH)
    assert "Matilda" not in modelled.graph(ENGLISH).by_form["Tobias"].forms


def test_people_joined_across_windows_stay_joined(windowed, model):
    people = [{"name": name, "description": "某"} for name in ("徳兵衛", "千秋")]
    model.reply = lambda request: {"groups": [[0, 1]]} if request.schema == "Groups" else {"entities": people}
    windowed.build(JAPANESE)
    windowed.build(JAPANESE, until=2500)
    assert "千秋" in windowed.graph(JAPANESE).by_form["徳兵衛"].forms
    assert windowed.build(JAPANESE).usage.requests == 0


def test_windows_shrink_to_fit_a_small_context(modelled):
    assert Library(context_tokens=4096).estimate(JAPANESE).windows > modelled.estimate(JAPANESE).windows


def test_a_price_gives_money(modelled):
    cost = Library(input_price=1, output_price=10).estimate(JAPANESE)
    assert cost.dollars == pytest.approx((cost.input_tokens + 10 * cost.output_tokens) / 1e6)


@pytest.mark.parametrize("billed", [(1500, 300), (2600, 1400), (5000, 100)])
def test_the_cap_counts_what_is_billed_and_the_build_resumes(windowed, model, billed):
    model.reply = lambda request: completion({"content": '{"entities": []}'}, billed=billed)
    capped = windowed.build(JAPANESE, max_tokens=12_000)
    assert 0 < capped.done < capped.windows and "cap" in str(capped.stopped)
    assert 6000 < capped.usage.tokens == len(model.requests) * sum(billed) <= 13_200
    assert windowed.build(JAPANESE).complete and len(model.requests) == capped.windows


def test_a_cancel_waits_for_no_reply_and_sends_nothing_more(windowed, model):
    stop = threading.Event()
    release = threading.Event()
    model.reply = lambda request: stop.set() or (release.wait(60) and None)
    report = Library(window=900).build(JAPANESE, stop=stop)
    release.set()
    assert (report.done, str(report.stopped), len(model.requests)) == (0, "Stopped.", 1)


def test_a_cancel_ends_the_retries(modelled, model):
    stop = threading.Event()
    model.reply = lambda request: stop.set() or failure(429, Retry_After="30")
    assert modelled.build(ENGLISH, stop=stop).stopped and len(model.requests) == 1


def test_replies_that_are_always_cut_off_cost_little_and_recover_with_a_higher_limit(modelled, model):
    library = Library(window=1000)
    model.reply = lambda request: completion({"content": '{"entities": ['}, "length")
    report = library.build(JAPANESE)
    assert "Raise the reply limit" in str(report.stopped) and len(model.requests) <= report.windows
    model.reply = lambda request: None
    again = library.build(JAPANESE)
    assert again.complete and again.usage.requests == again.windows


def test_a_reply_that_is_misread_is_not_taken_for_an_empty_window(modelled, model):
    model.in_turn({"people": [{"name": "Matilda"}]})
    assert not modelled.build(ENGLISH).complete
    assert modelled.build(ENGLISH).usage.requests == 1


def test_a_build_says_what_it_cost(modelled):
    assert Library(input_price=1, output_price=10).build(ENGLISH).dollars == pytest.approx(200 / 1e6)


def test_after_a_kill_only_what_was_in_flight_is_sent_again(windowed, model, monkeypatch):
    release = threading.Event()
    model.reply = lambda request: release.wait(60) and None if len(model.requests) > 3 else None
    monkeypatch.setenv("YOMITOKI_WINDOW", "900")
    monkeypatch.setenv("YOMITOKI_CONCURRENCY", "1")
    with subprocess.Popen([COMMAND, "build", JAPANESE]) as process:
        wait_for(lambda: len(model.requests) == 4)
        process.kill()
    release.set()
    report = windowed.build(JAPANESE)
    assert report.complete and len(model.requests) == report.windows + 1


def test_a_rate_limit_is_waited_out(modelled, model):
    model.in_turn(failure(429, "slow down", Retry_After="0"), failure(429, "slow down"), failure(503))
    assert modelled.build(ENGLISH).complete and len(model.requests) == 4


@pytest.mark.parametrize(
    ("refusal", "message"),
    [
        (failure(401, "bad key environment-key"), "refused the key"),
        (failure(429, "pay", "insufficient_quota"), "quota"),
        (failure(404, "nope", "model_not_found"), "no model called"),
    ],
)
def test_a_hopeless_failure_stops_at_once(modelled, model, refusal, message):
    model.reply = lambda request: refusal
    with pytest.raises(ModelError, match=message):
        Library(window=900, concurrency=1).build(JAPANESE)
    assert len(model.requests) == 1


def test_a_dead_server_is_named(modelled):
    with pytest.raises(ModelError, match=r"127\.0\.0\.1:\d+ cannot be reached"):
        Library(openai_base_url=f"http://127.0.0.1:{free_port()}/v1").build(ENGLISH)


def test_a_hung_request_times_out(modelled, model):
    release = threading.Event()
    model.reply = lambda request: release.wait(60) and None
    report = Library(timeout=0.2).build(ENGLISH)
    release.set()
    assert "did not answer within 0.2" in str(report.failed[0][1])


def test_a_truncated_reply_is_retried_on_smaller_windows(modelled, model):
    model.in_turn(completion({"content": '{"entities": ['}, "length"))
    assert modelled.build(ENGLISH).complete
    whole, *parts = [request.book for request in model.requests]
    assert len(parts) > 1 and "".join(parts) == whole
    assert modelled.build(ENGLISH).usage.requests == 0


@pytest.mark.parametrize("bad", [completion({"content": ""}, "content_filter"), "no JSON here", failure(400, "odd")])
def test_a_failed_window_is_listed_and_not_cached(windowed, model, bad):
    model.reply = lambda request: bad if "徳兵衛は笑った" in request.text else None
    report = windowed.build(JAPANESE)
    assert not report.complete and len(report.failed) == 1
    model.reply = lambda request: None
    again = windowed.build(JAPANESE)
    assert again.complete and again.usage.requests == 1


def test_a_server_without_schemas_is_told_the_form_in_words(modelled, model):
    model.reply = lambda request: failure(400, "response_format is unknown") if request.schema else FOUND
    assert modelled.build(ENGLISH).complete


def test_a_book_removed_while_it_is_built_leaves_nothing(modelled, model):
    book = modelled.book(ENGLISH).id
    model.reply = lambda request: Library().remove(book)
    with pytest.raises(InputError, match="no longer in the library"):
        modelled.build(book)
    assert modelled.store.facts(book) == {}
