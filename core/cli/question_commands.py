"""The commands that work on many questions."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from ..answering.strategies import AUTO
from ..base.answer import Usage
from ..base.citations import money
from ..base.errors import InputError, ModelError
from ..books.add_and_edit import read_file
from ..evaluation import (
    MOST_COUNT,
    USUAL_COUNT,
    Question,
    Results,
    UserEvaluation,
    cautions,
    contest_csv,
    experiment,
    kinds_in,
    leanings,
    questions_jsonl,
    summary,
    versus,
)
from ..evaluation.batch_runs import Task, run_tasks
from ..evaluation.column_names import NAMES, columns_of
from ..evaluation.making import by_model
from ..evaluation.making.by_rule import make_by_rule
from ..evaluation.making.question_drafts import NOTHING_TO_ASK
from ..evaluation.question_files import questions_in
from ..evaluation.table_files import read_table
from ..retrieval.options import Options
from .arguments import AllowScan, BookName, Column, Json, Rerank, Strategy, Until
from .open_library import open_library
from .printing import emit, progress, show_cost, warn


def batch(
    file: Path,
    strategy: Strategy = AUTO,
    allow_scan: AllowScan = False,
    rerank: Rerank = False,
    column: Column = None,
    as_json: Json = False,
) -> None:
    """Answer a file of questions. Prints CSV: index, answer, evidence."""
    options = Options(allow_scan=allow_scan, rerank=rerank)
    usage = Usage()
    prices = []
    failed = False
    tasks = [Task(question, strategy, question.books, options) for question in _read(file, column)[0]]
    with open_library() as library, progress("Questions") as report, closing(run_tasks(library, tasks)) as outcomes:
        for at, outcome in enumerate(outcomes):
            report(at + 1, len(tasks))
            if outcome.error:
                failed = True
                warn(f"{outcome.question.id}: {outcome.error}")
            if answer := outcome.answer:
                usage += answer.usage
                prices += [] if answer.dollars is None else [answer.dollars]
            if as_json:
                refusal = {"question": outcome.question.question, "error": str(outcome.error)}
                emit({"id": outcome.question.id} | (answer.to_json() if answer else refusal))
            else:
                row = (outcome.question.id, answer.answer if answer else "", outcome.evidence)
                print(contest_csv([row], header=at == 0), end="", flush=True)
    show_cost(usage, sum(prices) if prices else None)
    raise typer.Exit(int(failed))


def questions(
    book: BookName,
    count: Annotated[int, typer.Option(min=1, max=MOST_COUNT, help="At most this many.")] = USUAL_COUNT,
    until: Until = None,
    estimate: Annotated[bool, typer.Option("--estimate", help="Only say what it would cost.")] = False,
    by_rule: Annotated[bool, typer.Option("--no-model", help="Make them by rule, though there is a model.")] = False,
) -> None:
    """Make test questions for a book. Prints a question file, as JSON Lines."""
    with open_library() as library:
        view = library.view(book, until)
        by_rule = by_rule or not UserEvaluation(library.for_local_user()).model_can_write
        usage, dollars = (Usage(), None) if by_rule else by_model.estimate(library, view, count)
        price = "" if dollars is None else f", {money(dollars)}"
        cost = f"About {usage.requests} requests: {usage.input_tokens} tokens in and {usage.output_tokens} out{price}."
        (print if estimate else warn)("They are made by rule, at no cost." if by_rule else cost)
        if estimate:
            return
        if by_rule:
            made = by_model.MadeQuestions(make_by_rule(library, view, count))
        else:
            with progress("Excerpts") as report:
                made = by_model.make_by_model(library, view, count, report, None)
    sys.stdout.write(questions_jsonl(made.questions))
    dropped = f" Dropped as not borne out by the book: {made.dropped}." if made.dropped else ""
    for line in (f"Questions made: {len(made.questions)}.{dropped}", *leanings(made.questions)):
        warn(line)
    show_cost(made.usage, made.dollars)
    if made.error or not made.questions:
        raise ModelError(made.error or NOTHING_TO_ASK)


def evaluate(
    file: Path,
    strategy: Annotated[
        list[str] | None,
        typer.Option(help="Such as hybrid or combined:depth=1. The first is the baseline."),
    ] = None,
    rerank: Rerank = False,
    column: Column = None,
    as_json: Json = False,
) -> None:
    """Score strategies on questions whose answers are known."""
    asked, understood = _read(file, column)
    names = list(dict.fromkeys(strategy or [AUTO]))
    with open_library() as library, progress("Questions") as report, progress("Grading") as grading:
        for line in (understood, *cautions(library, asked), *leanings(asked)):
            warn(line)
        results, _ = experiment.evaluate(library, asked, names, progress=report, grading=grading, rerank=rerank)
    errors = dict.fromkeys(str(row.error) for row in results.rows if row.error)
    for error in errors:
        warn(error)
    if as_json:
        for name in names:
            emit(summary(results, name) | {"versus": None if name == names[0] else _versus(results, name, names[0])})
    else:
        _print_results(results, names)
    raise typer.Exit(int(bool(errors)))


def _read(file: Path, chosen: list[str] | None) -> tuple[list[Question], str]:
    """With a line that says how the columns were understood."""
    table = read_table(read_file(file))
    columns = columns_of(table.headers)
    for field, _, header in (choice.partition("=") for choice in chosen or ()):
        if field not in NAMES or header not in ("", *table.headers):
            fields = ", ".join(NAMES)
            headers = ", ".join(table.headers)
            raise InputError(f"--column takes FIELD=HEADER. Fields: {fields}. Headers: {{headers}}.", headers=headers)
        columns[field] = (header,) if header else ()
    if table.rows and not columns.get("question"):
        raise InputError("No column is called question or problem. Name it with --column question=HEADER.")
    used = {header: field for field, headers in columns.items() for header in headers[:1]}
    meanings = (f"{h} = {used[h]}" if used.get(h, h) != h else h for h in table.headers if h in used)
    unused = [header for header in table.headers if header not in used]
    rest = f" Not used, unless named with --column: {', '.join(unused)}." if unused else ""
    return questions_in(table, columns), f"Columns: {', '.join(meanings)}.{rest}"


def _versus(results: Results, name: str, baseline: str) -> dict[str, Any]:
    whole = versus(results, name, baseline)
    kinds = {kind: versus(results, name, baseline, kind=kind).to_json() for kind in kinds_in(results) if kind}
    return whole.to_json() | {"verdict": str(whole.verdict(name)), "kinds": kinds}


def _print_results(results: Results, names: list[str]) -> None:
    import pandas as pd  # slow to import

    figures = pd.DataFrame([summary(results, name) for name in names], dtype=object)
    print(figures.map(lambda cell: "-" if cell is None else str(cell)).to_string(index=False))
    for name in names[1:]:
        found = _versus(results, name, names[0])
        print(f"\n{found['verdict']}")
        for kind, tally in {"all": found, **found["kinds"]}.items():
            counts = "wins {wins}, losses {losses}, ties {ties}, skipped {skipped}".format(**tally)
            print(f"  {kind}: {counts}; 95% interval {tally['interval'][0]:+.2f} to {tally['interval'][1]:+.2f}")
