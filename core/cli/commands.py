"""Each command: its arguments, and what it prints."""

import os
import sys
from dataclasses import asdict, replace
from typing import Annotated

import typer

from ..answering.strategies import AUTO
from ..base.errors import ModelError, YomitokiError
from ..retrieval.options import Options
from . import growth_commands, maintenance_commands, question_commands, reading_commands
from .arguments import AllowScan, BookName, Json, Rerank, Strategy, Until
from .open_library import open_library
from .printing import cost_line, emit, live_line, progress, show_answer, show_book, show_cost, warn
from .terminal import use_plain_streams

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None, help="Talk with novels.")


@app.callback(invoke_without_command=True)
def default(context: typer.Context, port: int | None = None, host: str = "localhost") -> None:
    if context.invoked_subcommand is None:
        serve(port, host)


@app.command()
def serve(port: int | None = None, host: str = "localhost") -> None:
    """Start the app. This is also what `yomitoki` alone does."""
    from .launcher import serve as launch

    raise typer.Exit(launch(host, port))


app.command()(growth_commands.add)
app.command()(growth_commands.undo)
app.command()(growth_commands.join)
app.command()(growth_commands.split)


@app.command()
def books(as_json: Json = False) -> None:
    """List the library."""
    with open_library() as library:
        for book in library.books():
            show_book(book, as_json)


@app.command()
def text(book: BookName) -> None:
    """Print a book's clean text, exactly."""
    with open_library() as library:
        sys.stdout.write(library.text(book))


@app.command()
def remove(book: BookName) -> None:
    """Remove a book, with its graph and corrections."""
    with open_library() as library:
        found = library.book(book)
        library.remove(found.id)
    warn(f"Removed {found.title} ({', '.join(filter(None, [found.author, found.id]))}).")


@app.command()
def build(
    book: BookName,
    estimate: Annotated[bool, typer.Option("--estimate", help="Only say what it would cost.")] = False,
    max_tokens: Annotated[int | None, typer.Option(min=0, help="The most tokens to be billed for.")] = None,
    until: Until = None,
    as_json: Json = False,
) -> None:
    """Extract the graph with the model. Run it again to resume, or to retry what failed."""
    with open_library() as library:
        cost = library.estimate(book, until=until)
        line = cost_line(cost)
        if estimate:
            emit(asdict(cost)) if as_json else print(line)
            return
        warn(line)
        with progress("Windows") as report:
            result = library.build(book, until=until, max_tokens=max_tokens, progress=report)
    failed = [{"start": start, "end": end, "error": str(reason)} for (start, end), reason in result.failed]
    for failure in failed:
        warn("{start}-{end}: {error}".format(**failure))
    if as_json:
        emit(asdict(result) | {"failed": failed, "stopped": str(result.stopped) if result.stopped else None})
    else:
        dropped = f"Dropped as not in the text: {result.dropped_names} names, {result.dropped_quotes} quotes."
        print(f"Built {result.done} of {result.windows} windows with {result.usage.requests} requests. {dropped}")
    show_cost(result.usage, result.dollars)
    if result.stopped:
        warn(result.stopped)
    if not result.complete:
        raise ModelError("The graph is not complete. Build it again to go on.")


@app.command()
def graph(
    book: BookName,
    until: Until = None,
    form: Annotated[str, typer.Option("--format", help="json, graphml, csv or html")] = "json",
) -> None:
    """Print a book's graph."""
    with open_library() as library:
        view = library.view(book, until)
        sys.stdout.write(view.export(form))
        for correction in library.corrections(view).history():
            if correction.missing:
                warn(f"A correction no longer applies, since the graph has no {', '.join(correction.missing)}.")


@app.command()
def speech(book: BookName, until: Until = None, as_json: Json = False) -> None:
    """Print who says what. A question mark follows a speaker whom no tag names."""
    with open_library() as library:
        graph = library.graph(book, until=until)
    for said in graph.speeches:
        if as_json:
            emit(said.to_json())
        else:
            speaker = graph.by_id[said.speaker].name if said.speaker else ""
            print(said.start, speaker + ("?" if said.inferred else ""), " ".join(said.text.split()), sep="\t")


@app.command()
def ask(
    question: str,
    book: Annotated[str | None, typer.Option(help="An id or title. Without it, the book is chosen for you.")] = None,
    strategy: Strategy = AUTO,
    until: Until = None,
    fuller: Annotated[bool, typer.Option("--fuller", help="Explain, instead of answering in brief.")] = False,
    allow_scan: AllowScan = False,
    rerank: Rerank = False,
    depth: Annotated[int, typer.Option(help="Steps through the graph, from 1 to 3.")] = Options.depth,
    types: Annotated[list[str] | None, typer.Option("--type", help="That traverse follows: parent, spouse…")] = None,
    wanted: Annotated[str, typer.Option("--property", help="That it requires: NAME or NAME=TEXT.")] = "",
    as_json: Json = False,
) -> None:
    """Ask one question."""
    options = Options(
        fuller=fuller,
        allow_scan=allow_scan,
        rerank=rerank,
        depth=depth,
        relation_types=tuple(types or ()),
        relation_property=wanted,
    )
    with open_library() as library:
        ask_context = library.ask_context(book, until)
        with live_line() as show:
            if show and library.settings.has_model:
                ask_context = replace(
                    ask_context,
                    on_step=lambda step: show(f"… {step.action} {step.detail}"),
                    on_draft=lambda draft: show(f"[unchecked] {draft.answer}") if draft.answer else None,
                )
            answer = library.answer(question, strategy, options, ask_context, library)
        emit(answer.to_json()) if as_json else show_answer(answer, library)
    for note in answer.notes:
        warn(note)
    if not as_json:
        show_cost(answer.usage, answer.dollars)
    if answer.error:
        raise ModelError(answer.error)


app.command()(reading_commands.guard)
app.command()(reading_commands.timeline)
app.command()(reading_commands.notes)
app.command()(reading_commands.mcp)
app.command()(question_commands.batch)
app.command()(question_commands.questions)
app.command(name="eval")(question_commands.evaluate)
app.command()(maintenance_commands.backup)
app.command()(maintenance_commands.restore)
app.command()(maintenance_commands.copy)
app.command()(maintenance_commands.check)
app.command()(maintenance_commands.password)


def main() -> None:
    use_plain_streams()
    # In a locale that cannot hold an argument, its UTF-8 arrives as surrogates. A file's name must keep them.
    arguments = [
        argument if os.path.exists(argument) else argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
        for argument in sys.argv[1:]
    ]
    try:
        sys.exit(app(arguments, prog_name="yomitoki", standalone_mode=False))
    except typer.TyperException as error:
        warn(f"yomitoki: {error.format_message()} See yomitoki --help.")
        sys.exit(2)
    except YomitokiError as error:
        sys.exit(f"yomitoki: {error}")
    except Exception as error:
        if os.environ.get("YOMITOKI_DEBUG"):
            raise
        sys.exit(f"yomitoki: unexpected {error!r}. Set YOMITOKI_DEBUG=1 for the traceback.")
