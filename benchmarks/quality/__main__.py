import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from core.base.settings import other_stores_unset
from core.library.api import Library
from core.retrieval.options import Options

from .answers import baseline_answer, score_answer
from .people import score_cast, score_speaker
from .tally import Tally

ALONE = {"openai_api_key": "", "openai_base_url": "", **other_stores_unset("sqlite")}


def score(library: Library, files: dict[str, Path], gold: Path, strategy: str, options: Options) -> Tally:
    text = gold.read_text("utf-8-sig")
    tally = Tally()
    if gold.suffix == ".json":
        rows = [cast | {"book": name} for name, cast in json.loads(text).items()]
    else:
        rows = [json.loads(line) for line in text.split("\n") if line.strip()]
    ids = {}
    for name in sorted({name for row in rows for name in row.get("books", [row["book"]])}):
        if name not in files or not (book := library.add(files[name])[0].book):
            raise SystemExit(f"The folder has no readable book called {name}.")
        ids[name] = book.id
    for row in rows:
        if "characters" in row:
            score_cast(library, ids[row["book"]], row, tally)
        elif "speaker" in row:
            score_speaker(library, ids[row["book"]], row, tally)
        else:
            books = [ids[name] for name in row.get("books", [row["book"]])]
            given = books[:1] if row.get("give_book") else None
            if strategy == "baseline":
                answer = baseline_answer(library, books[0], row["question"])
            else:
                answer = library.ask(row["question"], book=given, strategy=strategy, options=options)
            score_answer(library, books, row, answer, tally)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description="Score a folder of books against gold files, with no chat model.")
    parser.add_argument("books", type=Path, help="a folder; a gold file calls each book by its file's stem")
    parser.add_argument("gold", type=Path, nargs="+", help="casts as .json; questions or speakers as .jsonl")
    parser.add_argument("--strategy", default="combined", help="or baseline, for Japanese")
    parser.add_argument("--rerank", action="store_true")
    parser.add_argument("--home", type=Path, help="a library to use again, so that vectors are made once")
    arguments = parser.parse_args()
    files = {path.stem: path for path in sorted(arguments.books.rglob("*")) if path.is_file()}
    for gold in arguments.gold:
        with TemporaryDirectory() as empty, Library(arguments.home or empty, **ALONE) as library:
            print(
                gold.name,
                score(library, files, gold, arguments.strategy, Options(rerank=arguments.rerank)),
                sep="\n",
                flush=True,
            )


if __name__ == "__main__":
    main()
