"""What each kind of server needs, with replies in the shapes that their makers document."""

import json
import threading
import time
from dataclasses import replace

import pytest

from core.base.errors import ModelError
from core.library.api import Library
from core.retrieval.options import Options
from support import ENGLISH, JAPANESE
from support.scripted import Raw, answer, chunk, completion, events, failure, sent

QUESTION = "How much did the bell weigh?"
RIGHT = answer("Forty pounds.", "It weighed forty pounds")
FIND = {"name": "find", "arguments": '{"text": "weighed"}'}


def ask(library, strategy="auto", streamed=False):
    ask_context = replace(library.ask_context(ENGLISH, None), on_draft=(lambda draft: None) if streamed else None)
    return library.answer(QUESTION, strategy, Options(), ask_context, library)


def response(*output, **more):
    usage = {"input_tokens": 100, "output_tokens": 50, "total_tokens": 150}
    body = {"object": "response", "status": "completed", "error": None, "output": output, "usage": usage} | more
    return sent(body)


def message(reply):
    return {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": json.dumps(reply)}]}


@pytest.mark.parametrize(
    ("address", "uses_responses"),
    [
        ("https://api.openai.com/v1", True),
        ("https://mine.openai.azure.com/openai/v1", True),
        ("https://openrouter.ai/api/v1", False),
    ],
)
def test_the_address_decides_the_api(address, uses_responses):
    assert Library(openai_base_url=address).chat().uses_responses == uses_responses


def test_a_model_that_refuses_tools_on_chat_completions_is_asked_through_responses(modelled, model):
    refusal = "Function tools are not supported for this model in /v1/chat/completions. Please use /v1/responses."
    model.reply = lambda r: response(message(RIGHT)) if r.path == "/v1/responses" else failure(400, refusal)
    assert [ask(modelled).status for _ in range(2)] == ["answered"] * 2 and len(model.requests) == 3


def test_an_incomplete_response_is_a_cut_off(modelled, model):
    details = {"reason": "max_output_tokens"}
    model.reply = lambda request: response(message(RIGHT), status="incomplete", incomplete_details=details)
    assert "cut off" in str(ask(Library(api="responses")).error)


def test_the_newer_name_of_the_limit_is_used_where_the_older_is_refused(modelled, model):
    model.in_turn(failure(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."), RIGHT)
    assert ask(modelled).status == "answered" and "max_completion_tokens" in model.requests[1].body


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        (sent({"error": {"type": "insufficient_quota", "code": None, "message": "You exceeded"}}, 429), "no credit"),
        (failure(429, "Add funds", "credit_balance_exhausted"), "no credit"),
        (sent({"error": {"code": 402, "message": "Insufficient credits"}}), "no credit"),
        (events([chunk(content="{"), {"error": {"code": 402, "message": "Insufficient credits"}}]), "no credit"),
        (failure(404, "The API deployment for this resource does not exist.", "DeploymentNotFound"), "no deployment"),
        (sent([{"error": {"code": 400, "message": "Please pass a valid API key"}}], 400), "refused the key"),
        (Raw(200, b"<html>Welcome</html>"), "Check its address"),
    ],
)
def test_a_hopeless_refusal_is_named_and_not_retried(modelled, model, refusal, words):
    model.reply = lambda request: refusal
    is_a_stream = not isinstance(refusal.body, bytes)
    assert words in str(ask(modelled, streamed=is_a_stream).error) and len(model.requests) == 1


def test_a_passing_error_inside_a_200_is_retried(modelled, model):
    model.in_turn(sent({"error": {"code": 502, "message": "Provider returned error"}}), RIGHT)
    assert ask(modelled).status == "answered"


def test_the_reply_limit_suits_the_task(modelled, model):
    ask(modelled, "fusion")
    modelled.build(JAPANESE)
    rewrite, written, window = (request.body["max_tokens"] for request in model.requests[:3])
    assert rewrite < written < window < 6000


def test_openrouters_404_means_no_tools(modelled, model):
    refusal = sent({"error": {"code": 404, "message": "No endpoints found that support tool use."}}, 404)
    model.reply = lambda request: refusal if "tools" in request.body else RIGHT if request.schema == "Reply" else None
    found = ask(modelled)
    assert (found.strategy, found.status) == ("fusion", "answered")


def test_ollama_is_known_by_its_refusal_at_any_port(modelled, model):
    model.in_turn(failure(400, "registry.ollama.ai/library/small:latest does not support tools"))
    ask(modelled)
    assert model.requests[1].path == "/api/chat"


@pytest.mark.parametrize("streamed", [False, True])
def test_deepseeks_reasoning_goes_back(modelled, model, streamed):
    call = {"id": "a", "type": "function", "function": FIND}
    pieces = [
        chunk(reasoning_content="Let me "),
        chunk(reasoning_content="look."),
        chunk(tool_calls=[{"index": 0, "id": "a", "function": {"name": "find", "arguments": '{"text": '}}]),
        chunk("tool_calls", tool_calls=[{"index": 0, "function": {"arguments": '"weighed"}'}}]),
    ]
    whole = completion({"reasoning_content": "Let me look.", "tool_calls": [call]}, "tool_calls")
    model.in_turn(events(pieces) if streamed else whole)
    ask(modelled, streamed=streamed)
    echo = model.requests[1].body["messages"][2]
    assert (echo["reasoning_content"], echo["tool_calls"]) == ("Let me look.", [call])


@pytest.mark.parametrize("streamed", [False, True])
def test_geminis_signatures_go_back_and_its_calls_need_no_id(modelled, model, streamed):
    signature = {"google": {"thought_signature": "signed"}}
    made = [{"id": "", "function": FIND, "extra_content": signature}, {"function": {"name": "outline"}}]
    whole = completion({"tool_calls": made})
    model.in_turn(events(chunk(tool_calls=[call]) for call in made) if streamed else whole)
    ask(modelled, streamed=streamed)
    echo, *results = model.requests[1].body["messages"][2:]
    assert echo["tool_calls"][0]["extra_content"] == signature and "total 1" in results[0]["content"]
    ids = [call["id"] for call in echo["tool_calls"]]
    assert ids == [result["tool_call_id"] for result in results] and len(set(filter(None, ids))) == 2


def test_no_request_embeds_more_than_gemini_takes(modelled, model):
    assert len(Library(embeddings="openai").embedder().passages(["word"] * 250)) == 250
    assert [len(request.body["input"]) for request in model.requests] == [100, 100, 50]


def test_vllm_is_sent_no_more_than_the_context_that_it_names(modelled, model):
    refusal = failure(400, "This model's maximum context length is 4096 tokens. However, you requested 9000 tokens.")
    model.reply = lambda request: refusal if len(request.text) + request.body["max_tokens"] > 5500 else None
    assert modelled.build(JAPANESE).complete and modelled.chat().context == 4096


def test_a_server_that_ignores_the_schema_is_told_the_form(modelled, model):
    model.reply = lambda request: RIGHT if '{"quotes":[""]' in request.text else "It is heavy."
    assert ask(modelled, "combined").status == "answered"


def test_a_local_server_gets_one_request_at_a_time(modelled, model):
    busy = threading.Lock()
    overlaps = []

    def reply(request):
        overlaps.append(busy.locked())
        with busy:
            time.sleep(0.02)

    model.reply = reply
    asking = threading.Thread(target=ask, args=(modelled,))
    asking.start()
    Library(window=900).build(JAPANESE)
    asking.join()
    assert len(overlaps) > 5 and not any(overlaps)
    assert Library(openai_base_url="https://openrouter.ai/api/v1").settings.workers == 6


def test_a_thinking_model_is_given_room(modelled, model):
    def reply(request):
        limit = request.body["max_tokens"]
        return RIGHT if limit > 5000 else completion({"content": "", "reasoning": "Hm"}, "length", (100, limit))

    model.reply = reply
    assert [ask(modelled).status for _ in range(2)] == ["answered"] * 2 and len(model.requests) == 3


def test_a_trickle_meets_the_deadline(modelled, model):
    model.reply = lambda request: Raw(200, (time.sleep(0.02) or b" " for _ in range(3000)))
    assert "within 0.3 seconds" in str(ask(Library(timeout=0.3)).error)


def test_a_server_that_cannot_stream_still_answers(modelled, model):
    model.reply = lambda request: failure(400, "stream is not supported") if "stream" in request.body else RIGHT
    assert ask(modelled, streamed=True).status == "answered"


@pytest.mark.parametrize(
    ("path", "listing"),
    [
        ("/api/ps", {"models": [{"name": "small:latest", "context_length": 16384}]}),
        ("/api/v0/models", {"data": [{"id": "small", "max_context_length": 99999, "loaded_context_length": 16384}]}),
        ("/v1/models", {"data": [{"id": "small", "max_model_len": 16384}]}),
    ],
)
def test_the_test_finds_what_a_model_lacks_and_its_context(library, server, path, listing):
    def reply(request):
        if "tools" in request.body:
            return failure(400, "small does not support tools")
        return sent(listing) if request.path == path else completion({"content": "OK"}) if request.body else None

    server.reply = reply
    library.for_local_user().model_setup.save({"openai_base_url": server.url, "model": "small"})
    found = Library().chat().abilities
    assert (found.lacks, found.context) == ({"tools", "schemas", "streaming"}, 16384)


def test_a_failed_test_keeps_the_working_settings(library, server):
    model_setup = library.for_local_user().model_setup
    model_setup.save({"openai_base_url": server.url, "model": "small"})
    server.reply = lambda request: failure(404, code="model_not_found")
    with pytest.raises(ModelError):
        model_setup.save({"openai_base_url": server.url, "model": "absent"})
    assert Library().settings.model == "small"
