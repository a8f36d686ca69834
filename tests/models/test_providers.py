"""Each provider, against a scripted server that speaks its own API."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from core.base.settings import ANTHROPIC_URL, GEMINI_URL, OPENROUTER_URL
from core.library.api import Library
from core.models.chat_request import CacheUse
from core.models.token_estimates import price
from core.retrieval.options import Options
from support import ENGLISH, ROOT, wait_for
from support import provider_shapes as shapes
from support.scripted import EMPTY, answer

RIGHT = json.dumps(answer("Forty pounds.", "It weighed forty pounds"))
SHAPES = {
    "openai": shapes.Responses(),
    "azure": shapes.Responses(),
    "anthropic": shapes.Messages(),
    "gemini": shapes.GenerateContent(),
    "openrouter": shapes.Completions(),
    "compatible": shapes.Completions(),
    "ollama": shapes.OllamaChat(),
}
every_provider = pytest.mark.parametrize("provider", SHAPES)


@pytest.fixture
def connect(samples, server):
    def connected(provider, *replies, parameters=8 * 10**9):
        """Each reply is a function of the request. The last is repeated."""
        waiting = list(replies)

        def reply(request):
            if request.path == "/api/show":
                server.requests.remove(request)
                return SHAPES["ollama"].shown(parameters)
            return (waiting.pop(0) if waiting[1:] else waiting[0])(request)

        server.reply = reply
        address = server.url.removesuffix("/v1") if provider == "gemini" else server.url
        return Library(provider=provider, openai_base_url=address, openai_api_key="secret", model="m")

    return connected


def ask(library, drafts=None):
    context = replace(library.ask_context(ENGLISH, None), on_draft=None if drafts is None else drafts.append)
    return library.answer("How much did the bell weigh?", "auto", Options(), context, library)


@every_provider
def test_a_build_is_paid_for_once(connect, server, provider):
    shape = SHAPES[provider]
    library = connect(provider, lambda request: shape.text(request, json.dumps(EMPTY["Extraction"])))
    report = library.build(ENGLISH)
    assert report.complete and report.usage.input_tokens == shapes.SENT * len(server.requests) > 0
    assert all(r.path.startswith(shape.path) and "secret" in str(r.headers) for r in server.requests)
    assert library.build(ENGLISH).usage.requests == 0


@every_provider
@pytest.mark.parametrize("streamed", [False, True])
def test_two_rounds_of_tools_and_an_answer(connect, server, provider, streamed):
    shape = SHAPES[provider]
    library = connect(
        provider,
        lambda request: shape.call(request, "find", {"text": "weighed"}),
        lambda request: shape.call(request, "calculate", {"expression": "1234*2"}),
        lambda request: shape.text(request, RIGHT),
    )
    drafts = [] if streamed else None
    found = ask(library, drafts)
    assert (found.error, found.status, found.answer) == (None, "answered", "Forty pounds.")
    assert (found.usage.requests, found.usage.tokens) == (3, 3 * (shapes.SENT + shapes.RECEIVED))
    last = json.dumps(server.requests[-1].body)
    assert "total 1" in last and "2468" in last
    assert not streamed or any(draft.answer for draft in drafts)
    if signature := {"openai": "sealed", "gemini": "c2VhbGVk"}.get(provider):
        assert last.count(signature) == 2


@every_provider
def test_a_rate_limit_is_waited_out(connect, server, provider):
    shape = SHAPES[provider]
    library = connect(provider, lambda request: shape.error(429), lambda request: shape.text(request, RIGHT))
    found = ask(library)
    assert (found.status, found.usage.requests, len(server.requests)) == ("answered", 1, 2)


@every_provider
def test_a_refusal_keeps_the_servers_reason(connect, server, provider):
    found = ask(connect(provider, lambda request: SHAPES[provider].error(403)))
    assert shapes.REASON in str(found.error) and len(server.requests) == 1


@pytest.mark.parametrize("provider", [name for name in SHAPES if name != "ollama"])
def test_a_model_that_declines_has_not_answered(connect, provider):
    found = ask(connect(provider, SHAPES[provider].declined))
    assert "content filter" in str(found.error) and found.status != "answered"


@pytest.mark.parametrize("streamed", [False, True])
def test_commentary_is_never_the_answer(connect, streamed):
    musing = json.dumps(answer("Perhaps a goat.", "a quarrel about a goat"))
    drafts = [] if streamed else None
    found = ask(connect("openai", lambda request: SHAPES["openai"].text(request, RIGHT, musing)), drafts)
    assert found.answer == "Forty pounds." and not any("goat" in draft.answer for draft in drafts or ())


@pytest.mark.parametrize("provider", [name for name in SHAPES if name != "ollama"])
def test_cached_tokens_are_priced_apart(connect, provider, monkeypatch):
    monkeypatch.setattr("core.models.token_estimates._listed_rates", lambda *_: [10, 100, 1, 12])
    found = ask(connect(provider, lambda request: SHAPES[provider].text(request, RIGHT)))
    assert found.dollars == 10 * (shapes.SENT - shapes.CACHED) + shapes.CACHED + 100 * shapes.RECEIVED


def test_the_listed_price_of_a_cached_token_is_lower(library):
    assert price(library.settings, 1000, 0, CacheUse(read=1000)) < price(library.settings, 1000, 0)


@pytest.mark.parametrize(
    ("variable", "address"),
    [("ANTHROPIC_API_KEY", ANTHROPIC_URL), ("GEMINI_API_KEY", GEMINI_URL), ("OPENROUTER_API_KEY", OPENROUTER_URL)],
)
def test_a_providers_usual_key_is_found_and_goes_nowhere_else(monkeypatch, variable, address):
    monkeypatch.setenv(variable, "theirs")
    assert not Library().settings.has_model
    settings = Library(model="m").settings
    assert (settings.server, settings.key) == (address, "theirs")
    assert Library(openai_base_url="http://127.0.0.1:9/v1").settings.key == ""


def test_no_provider_is_imported_before_it_is_used():
    code = "import sys, core.cli.commands; sys.exit(any(name.startswith(('langchain', 'mcp')) for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_ollama_is_given_its_context_and_timed(connect, server):
    library = connect("ollama", lambda request: SHAPES["ollama"].text(request, RIGHT))
    cost = library.estimate(ENGLISH)
    assert cost.seconds == pytest.approx(cost.input_tokens / 100 + cost.output_tokens / 10)
    assert [request.body["options"]["num_ctx"] for request in server.requests] == [16_384]


def test_a_model_with_few_parameters_is_never_checked(connect):
    reply = "It weighed forty pounds. [1]"
    library = connect("ollama", lambda request: SHAPES["ollama"].text(request, reply), parameters=3 * 10**9)
    assert ask(library).status == "unverified"
    assert "no more often" in str(library.for_local_user().model_setup.weakness())


@pytest.mark.parametrize("fails", [False, True])
def test_a_pulled_model_is_tested_and_chosen(server, fails):
    shape = SHAPES["ollama"]
    steps = [{"status": "pulling", "digest": "a", "total": 9 * 10**6, "completed": 3 * 10**6}]
    steps.append({"error": "no space left on device"} if fails else {"status": "success"})
    replies = {"/api/pull": lambda: shape.lines(steps), "/api/show": lambda: shape.shown(8 * 10**9)}
    server.reply = lambda request: replies.get(request.path, lambda: shape.text(request, "OK"))()
    library = Library(ollama_url=server.url)
    model_setup = library.for_local_user().model_setup
    job = model_setup.pull(model_setup.suggestion().model)
    wait_for(lambda: not job.active)
    if fails:
        assert "no space left" in str(job.error) and (job.done, job.total) == (3, 9) and not library.settings.has_model
    else:
        assert job.error is None and library.settings.model == job.subject and library.chat().abilities.speed


def test_a_small_models_silence_costs_the_graph_no_tie(connect):
    reply = json.dumps({"entities": [{"name": "Matilda"}], "relations": []})

    def family_after(parameters):
        library = connect("ollama", lambda request: SHAPES["ollama"].text(request, reply), parameters=parameters)
        assert library.build(ENGLISH).complete
        return [relation for relation in library.graph(ENGLISH).relations if relation.type == "parent"]

    assert family_after(3 * 10**9) and not family_after(8 * 10**9)
