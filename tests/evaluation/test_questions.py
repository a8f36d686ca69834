import io

import pytest
from openpyxl import Workbook

from core.base.errors import InputError
from core.evaluation import Question, questions_csv, questions_jsonl
from core.evaluation.question_files import read_questions
from core.evaluation.table_files import read_table
from support.files import zipped

TABLE = 'index,problem,ground_truth,evidence\n7,"誰が、来た？",髙橋,髙橋が来た\n'


def workbook(*rows):
    book = Workbook()
    file = io.BytesIO()
    book.active.append(["Notes for the class"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        TABLE.encode(),
        TABLE.encode("utf-8-sig"),
        TABLE.replace("\n", "\r\n").encode("cp932"),
        TABLE.replace(",", ";").encode(),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace("problem,ground_truth", "質問,回答").encode(),
        'No.,Question,Answer,Expected answer (short),Quote\n7,"誰が、来た？",鈴木,髙橋,髙橋が来た'.encode(),
        workbook(["Quiz"], [], ["番号", "質問", "回答", "根拠"], [7.0, "誰が、来た？", "髙橋", "髙橋が来た"]),
        f"My questions\n\n{TABLE},,,\n".encode(),
        '{"id": "7", "question": "誰が、来た？", "answer": "髙橋", "evidence": "髙橋が来た"}\n\n'.encode(),
    ],
    ids=range(10),
)
def test_question_files_as_people_save_them(data):
    assert read_questions(data) == [Question("7", "誰が、来た？", answers=("髙橋",), evidence=(("髙橋が来た",),))]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no questions"),
        (b"a,b\n1,2", "No column"),
        (b'{"question": "a"}\n{oops', "Line 2 is not valid JSON"),
        (b"question,until\na,soon", "Line 2: until"),
        (b"id,question\n1,a,b", "Line 2 has more cells"),
        (zipped({"a.txt": ""}), "workbook"),
        (b"\xd0\xcf\x11\xe0", ".xls"),
    ],
    ids=range(7),
)
def test_a_bad_question_file_names_the_line(data, message):
    with pytest.raises(InputError, match=message):
        read_questions(data)


@pytest.mark.parametrize("export", [questions_csv, questions_jsonl])
def test_an_exported_set_reads_back_the_same(export):
    questions = [
        Question("a", "=Who, then?", ("One",), True, 0, ("Ann", "Anna"), (("x", "y"), ("z",)), "fact", "words"),
        Question("b", "Why?", ("One", "Two"), evidence=(("one quote",),), kind="unanswerable"),
    ]
    assert read_questions(export(questions).encode()) == questions


@pytest.mark.parametrize("text", ["question\nWho?\n", '{"question": "Who?"}\n'])
def test_a_code_fence_around_the_file_is_no_question(text):
    assert read_questions(f"```csv\n{text}```\n".encode()) == read_questions(text.encode())


def test_a_file_with_no_header_keeps_its_first_question():
    assert [row for _, row in read_table(b"Who?,Ann\nWhen?,May\n").rows] == [
        {"#1": "Who?", "#2": "Ann"},
        {"#1": "When?", "#2": "May"},
    ]
