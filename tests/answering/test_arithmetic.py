import pytest

from core.answering.arithmetic import calculate


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("二万三千五百-五〇〇", "23000"),
        ("三里/一町", "108"),
        ("二円五十銭×4", "10"),
        ("2469135/2", "1234567.5"),
        ("一里半/一町+五尺八寸五分/一寸", "112.5"),
    ],
)
def test_arithmetic(expression, value):
    assert calculate(expression) == value
