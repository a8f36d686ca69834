import pytest

from core.answering.agent.arithmetic import calculate
from core.base.errors import InputError


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("二万三千五百-五〇〇", "23000"),
        ("三里/一町", "108"),
        ("二円五十銭×4", "10 円 = 1000 銭"),
        ("2469135/2", "1234567.5"),
        ("一里半/一町+五尺八寸五分/一寸", "112.5"),
        ("三里-十町", "10690.90909 m = 2.722222222 里 = 98 町"),
        ("二間*三間", "19.83471074 m^2"),
        ("一町歩/一反", "10"),
        ("六円/三升", "1.108704706 L^-1·円"),
    ],
)
def test_arithmetic(expression, value):
    assert " = ".join(map(str, calculate(expression))) == value


def test_a_length_is_not_added_to_money():
    with pytest.raises(InputError, match="different things"):
        calculate("三里+二円")
