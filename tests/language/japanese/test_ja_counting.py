import pytest

from core.language import language_named
from core.language.wordings import TITLE, CountRequest

count_request = language_named("ja").wordings.count


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("「霧」は何回出てきますか？", CountRequest(("霧",), explicit=True)),
        ("霧という言葉は何度使われていますか", CountRequest(("霧",), explicit=True)),
        ("「霧」と「帆」はそれぞれ何回？", CountRequest(("霧", "帆"), explicit=True)),
        ("春子の登場回数は？", CountRequest(("春子",), explicit=False)),
        ("狐は何回現れますか", CountRequest(("狐",), explicit=False, doubtful=True)),
        ("第三章で「霧」は何回？", CountRequest(("霧",), explicit=True, chapter=3)),
        ("最初の章で「霧」は何回？", CountRequest(("霧",), explicit=True, chapter=1)),
        ("最終章で「霧」は何回？", CountRequest(("霧",), explicit=True, chapter=-1)),
        ("全作品で「霧」は何回？", CountRequest(("霧",), explicit=True, everywhere=True)),
        ("『引き潮』の中で「霧」は何回？", CountRequest(("霧",), explicit=True, within="引き潮")),
        (f"{TITLE}に「霧」は何回出てくる？", CountRequest(("霧",), explicit=True)),
        ("物語は何回出てきますか", CountRequest(("物語",), explicit=False)),
    ],
)
def test_requests(question, expected):
    assert count_request(question) == expected


@pytest.mark.parametrize(
    "question",
    [
        "霧は何回晴れましたか",
        "春子は何回舟に乗りましたか",
        "火事は何回ありましたか",
        "舟は何艘ありますか",
        "後半で「霧」は何回？",
        "春子の台詞に「霧」は何回出てきますか",
        "第一章の第二章で「霧」は何回？",
    ],
)
def test_near_misses(question):
    assert count_request(question) is None
