"""Someone who is given no rights has none."""

import pytest

from core.base.errors import InputError
from core.base.user import User
from support import ENGLISH, JAPANESE


@pytest.mark.parametrize(
    "act",
    [
        lambda nobody, book: nobody.editor.remove(book),
        lambda nobody, book: nobody.editor.set_private(book, True),
        lambda nobody, book: nobody.maintenance.back_up(),
        lambda nobody, book: nobody.members.all(),
        lambda nobody, book: nobody.model_setup.disconnect(),
    ],
)
def test_a_bare_user_may_change_nothing(samples, act):
    with pytest.raises(InputError, match="administrator"):
        act(samples.for_user(User()), samples.book(ENGLISH).id)


def test_a_bare_user_sees_no_private_book(samples):
    samples.for_local_user().editor.set_private(samples.book(ENGLISH).id, True)
    assert [book.title for book in samples.for_user(User()).reading.books().values()] == [JAPANESE]
    assert [book.title for book in samples.for_account("").reading.books().values()] == [JAPANESE]
