"""What the figures and the kinds of question are called."""

from core.base.errors import Message

from ..common.translation import t, translate


def figure_names() -> dict[str, str]:
    return {
        "score": t("Score"),
        "right_book": t("Right book"),
        "evidence_recall": t("Evidence recall"),
        "answer_found": t("Answer in the passages"),
        "answer_match": t("Answer match"),
        "grade": t("Grade"),
        "median_seconds": t("Seconds (median)"),
        "tokens": t("Tokens"),
        "dollars": t("Cost"),
        "errors": t("Failed"),
    }


def kind_name(kind: str) -> str:
    """A kind that a file brought stays as it is."""
    ours = {
        "": t("other"),
        "fact": t("fact"),
        "paraphrase": t("paraphrase"),
        "multi-hop": t("multi-hop"),
        "unanswerable": t("unanswerable"),
        "relation": t("relation"),
        "topic": t("topic"),
        "relative's topic": t("relative's topic"),
        "speaker": t("speaker"),
        "missing name": t("missing name"),
        "missing number": t("missing number"),
    }
    return ours.get(kind, kind)


def set_name(name: Message | str) -> str:
    return name if isinstance(name, str) else translate(name)
