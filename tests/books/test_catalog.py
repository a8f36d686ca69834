import pytest

from core.base.errors import InputError
from support import yomitoki


@pytest.mark.parametrize(
    ("title", "whole", "cut"),
    [("Saga 10", "saga", "Saga 1"), ("The Millrace", "millrace", "mill"), ("峠の茶屋 第十二巻", "の茶", "第十")],
)
def test_part_of_a_title_cuts_no_number_or_word(library, title, whole, cut):
    library.add(f"{title}.txt", data=b"The mill stood still.")
    assert library.book(whole).title == title
    with pytest.raises(InputError, match="No book"):
        library.book(cut)


def test_removal_says_what_it_removed(samples):
    assert "The Ferry Bell" in yomitoki("remove", "ferry").err
