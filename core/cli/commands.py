"""Each command: its arguments, and what it prints."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from ..base.citations import citation
from ..base.errors import InputError, ModelError, YomitokiError
from ..base.settings import load_settings
from ..base.types import Answer, Book, Progress
from ..books.adding import read_file
from ..library import AUTO, STRATEGY_NAMES, Library, Options

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None, help="Talk with novels.")

BookName = Annotated[str, typer.Argument(metavar="BOOK", help="An id, or an unambiguous title.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Until = Annotated[int | None, typer.Option(min=0, help="See only the text before this offset.")]
Strategy = Annotated[str, typer.Option(help=", ".join(STRATEGY_NAMES))]
AllowScan = Annotated[bool, typer.Option("--allow-scan", help="Let the agent read whole books, whatever the cost.")]

Rerank = Annotated[bool, typer.Option("--rerank", help="Reorder the passages with a local cross-encoder.")]


def emit(value: dict[str, Any]) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def warn(text: object) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """On a terminal, one line that is rewritten. In a log, a line for each tenth."""
    shown = -1

    def report(done: int, total: int) -> None:
        nonlocal shown
        if sys.stderr.isatty():
            print(f"\r{label} {done}/{total}\x1b[K", end="", file=sys.stderr, flush=True)
        elif total >= 10 and done and done * 10 // total > shown:
            shown = done * 10 // total
            warn(f"{label} {done}/{total}")

    try:
        yield report
    finally:
        if sys.stderr.isatty():
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def open_library() -> Library:
    library = Library()
    library.shelf.on_remaking = lambda book: warn(f"{book.title}: bringing it up to date")
    shown: set[tuple[str, int]] = set()

    def on_download(model: str, done: int, total: int) -> None:
        if (tenth := (model, done * 10 // max(total, 1))) not in shown:
            shown.add(tenth)
            warn(f"Downloading {model}: {done}/{total} MB")

    library.on_download = on_download
    return library


def show_book(book: Book, as_json: bool) -> None:
    if as_json:
        emit(book.to_json())
    else:
        print(book.id, book.title, book.author, book.language, book.length, sep="\t", flush=True)


@app.callback(invoke_without_command=True)
def default(context: typer.Context, port: int | None = None, host: str = "localhost") -> None:
    if context.invoked_subcommand is None:
        serve(port, host)


@app.command()
def serve(port: int | None = None, host: str = "localhost") -> None:
    """Start the app. This is also what `yomitoki` alone does."""
    from .launcher import serve as launch

    raise typer.Exit(launch(host, port))


@app.command()
def add(
    sources: Annotated[list[str], typer.Argument(metavar="FILE|URL...")],
    as_json: Json = False,
    encoding: Annotated[str, typer.Option(help="Of text files, when it is not recognised.")] = "",
) -> None:
    """Import books: index, quick graph, then vectors."""
    books, refused = {}, False
    with open_library() as library:
        for added in (added for source in sources for added in library.add(source, encoding=encoding)):
            if added.book is None:
                refused = True
                warn(f"{added.source}: {added.error}")
                if as_json:
                    emit({"source": added.source, "error": str(added.error)})
                continue
            if remark := "Already in the library." if added.known else library.reader().shelving.weakness(added.book):
                warn(f"{added.source}: {remark}")
            show_book(added.book, as_json)
            books[added.book.id] = added.book
        try:
            for book in books.values():
                with progress(f"{book.title}: vectors") as report:
                    library.embed(book.id, progress=report)
        except ModelError as error:
            warn(error)
    raise typer.Exit(int(refused))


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
    warn(f"Removed {found.title}.")


@app.command()
def build(
    book: BookName,
    estimate: Annotated[bool, typer.Option("--estimate", help="Only say what it would cost.")] = False,
    max_tokens: Annotated[int | None, typer.Option(min=0, help="Stop before using about this many.")] = None,
    until: Until = None,
    as_json: Json = False,
) -> None:
    """Extract the graph with the model. Run it again to resume, or to retry what failed."""
    with open_library() as library:
        cost = library.estimate(book, until=until)
        tokens = f"about {cost.input_tokens} tokens in and {cost.output_tokens} out"
        money = "" if cost.dollars is None else f", ${cost.dollars:.2f}"
        line = f"At most {cost.requests} requests: {tokens}{money}."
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
        emit(asdict(result) | {"failed": failed})
    else:
        dropped = f"Dropped as not in the text: {result.dropped_names} names, {result.dropped_quotes} quotes."
        print(f"Built {result.done} of {result.windows} windows with {result.usage.requests} requests. {dropped}")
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
    as_json: Json = False,
) -> None:
    """Ask one question."""
    with open_library() as library:
        options = Options(fuller=fuller, allow_scan=allow_scan, rerank=rerank)
        answer = library.ask(question, book=book, strategy=strategy, until=until, options=options)
        emit(answer.to_json()) if as_json else show_answer(answer, library)
    for note in answer.notes:
        warn(note)
    if answer.error:
        raise ModelError(answer.error)


def show_answer(answer: Answer, library: Library) -> None:
    print(f"{answer.answer}\n[{answer.status}, {answer.strategy}]")
    for span in answer.evidence:
        view = library.view(span.book, answer.seen[span.book])
        words = view.quote_around(span.start, span.end)[1] if answer.counted else span.text
        print(
            f"  ({citation(view.book, span.start, span.end)})",
            "" if words == answer.answer else " ".join(words.split()),
        )


@app.command()
def batch(
    file: Path, strategy: Strategy = AUTO, allow_scan: AllowScan = False, rerank: Rerank = False, as_json: Json = False
) -> None:
    """Answer a CSV or JSON Lines file of questions. Prints CSV: index, answer, evidence."""
    from ..evaluation.questions import read_questions
    from ..evaluation.runs import Task, predictions_csv, run_tasks

    tasks = [Task(question, strategy, question.books) for question in read_questions(read_file(file))]
    outcomes = []
    with open_library() as library, progress("Questions") as report:
        for outcome in run_tasks(library, tasks, Options(allow_scan=allow_scan, rerank=rerank)):
            outcomes.append(outcome)
            report(len(outcomes), len(tasks))
            if outcome.error:
                warn(f"{outcome.question.id}: {outcome.error}")
            if as_json:
                refusal = {"question": outcome.question.question, "error": str(outcome.error)}
                emit({"id": outcome.question.id} | (outcome.answer.to_json() if outcome.answer else refusal))
    if not as_json:
        sys.stdout.write(predictions_csv(outcomes))
    raise typer.Exit(int(any(outcome.error for outcome in outcomes)))


@app.command(name="eval")
def evaluate(
    file: Path,
    strategy: Annotated[list[str] | None, typer.Option(help="May be given several times.")] = None,
    rerank: Rerank = False,
    as_json: Json = False,
) -> None:
    """Score strategies on questions whose answers are known."""
    from ..evaluation import scoring
    from ..evaluation.questions import read_questions

    questions = read_questions(read_file(file))
    with open_library() as library, progress("Questions") as report:
        scored = scoring.evaluate(library, questions, list(dict.fromkeys(strategy or [AUTO])), report, rerank=rerank)
    errors = dict.fromkeys(str(row.outcome.error) for row in scored if row.outcome.error)
    for error in errors:
        warn(error)
    table = scoring.summary(scored)
    if as_json:
        for row in table:
            emit(row)
    else:
        for cells in (table[0], *(row.values() for row in table)):
            print(
                "".join(
                    f"{'-' if cell is None else cell:<{len(name) + 2}}"
                    for cell, name in zip(cells, table[0], strict=True)
                ).rstrip()
            )
    raise typer.Exit(int(bool(errors)))


@app.command()
def backup(file: Path) -> None:
    """Write the whole library, from either store, to one new file."""
    with open_library() as library, progress("Books") as report:
        warn(f"Backed up {library.back_up(file, report)} books to {file}.")


@app.command()
def restore(file: Path) -> None:
    """Add what a backup holds to the library. Nothing already there is overwritten."""
    with open_library() as library, progress("Books") as report:
        warn(f"Restored {library.restore(file, report)} books.")


@app.command()
def copy(to: Annotated[str, typer.Option(help="neo4j or sqlite")]) -> None:
    """Copy the library between YOMITOKI_HOME and NEO4J_URI."""
    if to not in ("neo4j", "sqlite") or not load_settings().neo4j_uri:
        raise InputError("Set NEO4J_URI, and copy --to neo4j or --to sqlite.")
    with Library(neo4j_uri="") as local, Library() as shared, progress("Books") as report:
        source, target = (local, shared) if to == "neo4j" else (shared, local)
        warn(f"Copied {target.copy_from(source, report)} books to {target.store.location}.")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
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
