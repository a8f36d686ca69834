"""The arguments that several commands take."""

from typing import Annotated

import typer

from ..answering.strategies import STRATEGY_NAMES

BookName = Annotated[str, typer.Argument(metavar="BOOK", help="An id, or an unambiguous title.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Until = Annotated[int | None, typer.Option(min=0, help="See only the text before this offset.")]
Strategy = Annotated[str, typer.Option(help=", ".join(STRATEGY_NAMES))]
AllowScan = Annotated[bool, typer.Option("--allow-scan", help="Let the agent read whole books, whatever the cost.")]
Rerank = Annotated[bool, typer.Option("--rerank", help="Reorder the passages with a local cross-encoder.")]
Column = Annotated[
    list[str] | None, typer.Option(metavar="FIELD=HEADER", help="Say what a column holds, such as answer=Key.")
]
