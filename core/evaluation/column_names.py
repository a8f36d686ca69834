"""What the columns of a question file mean."""

import re
import unicodedata
from collections.abc import Iterable

# Of two columns that could be the same thing, the one named earlier is. A bare "answer" beside "ground truth" is
# usually some system's own.
NAMES = {
    "id": "id index no number questionid qid 番号 問題番号 通し番号",
    "question": """question questions problem query userinput questiontext prompt input q
        質問 質問文 問題 問題文 設問 問い""",
    "answer": """groundtruth groundtruths expectedanswer correctanswer goldanswer referenceanswer modelanswer
        expectedoutput expectedresponse gold expected reference 正解 正答 模範解答 模範回答 想定回答 期待する回答
        期待される回答 answer answers a 答え 解答 回答 答""",
    "also": "also alternatives otheranswers 別解",
    "evidence": "expectedevidence evidence quote quotes referencecontexts citation 根拠 証拠 根拠文 引用 該当箇所",
    "book": "books book booktitle title novel 作品 作品名 書名 タイトル",
    "kind": "kind type category questiontype 種類 種別 分類",
    "until": "until",
    "give_book": "givebook",
    "favours": "favours",
}
Columns = dict[str, tuple[str, ...]]  # for each field, the headers that hold it, the likeliest first


def columns_of(headers: Iterable[str]) -> Columns:
    plain = [(_plain(header), header) for header in headers]
    return {
        field: found
        for field, names in NAMES.items()
        if (found := tuple(header for name in names.split() for spelt, header in plain if spelt == name))
    }


def _plain(header: str) -> str:
    """Without a remark in brackets, as in "Answer (short)"."""
    return re.sub(r"(?<=\S) ?\(.*\)|[\W_]+", "", unicodedata.normalize("NFKC", header).lower())
