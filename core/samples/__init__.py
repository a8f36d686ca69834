"""Two short stories written for Yomitoki, and questions about them."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
STORIES = (FOLDER / "shiomi.txt", FOLDER / "ferry.md")
QUESTIONS = FOLDER / "questions.jsonl"
SUGGESTED = 3


def sample_questions(title: str) -> list[str]:
    """The first few, which give nothing away."""
    rows = map(json.loads, QUESTIONS.read_text("utf-8").splitlines())
    return [row["question"] for row in rows if row["book"] == title][:SUGGESTED]
