import pytest

from core.base.errors import InputError
from core.evaluation.questions import Question, read_questions

TABLE = 'index,problem,ground_truth,evidence\n7,"誰が、来た？",髙橋,髙橋が来た\n'


@pytest.mark.parametrize(
    "data",
    [
        TABLE.encode(),
        TABLE.encode("utf-8-sig"),
        TABLE.replace("\n", "\r\n").encode("cp932"),
        TABLE.replace(",", ";").encode(),
        TABLE.replace(",", "\t").encode("utf-16"),
        f"My questions\n\n{TABLE},,,\n".encode(),
        '{"id": "7", "question": "誰が、来た？", "answer": "髙橋", "evidence": "髙橋が来た"}\n\n'.encode(),
    ],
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
        (b"PK\x03\x04", "workbook"),
    ],
)
def test_a_bad_question_file_names_the_line(data, message):
    with pytest.raises(InputError, match=message):
        read_questions(data)
