import hashlib

import pytest

from core.base.errors import InputError
from core.users.accounts import sign_in


def test_an_scrypt_password_works_and_is_hashed_anew(library):
    key = hashlib.scrypt(b"secret1", salt=b"abcd", n=2**14, r=8, p=1).hex()
    library.store.put("account", "ann", f"abcd:{key}")
    with pytest.raises(InputError, match="name is taken"):
        sign_in(library.store, "door", "door", "Ann", "secret2")
    for _ in range(2):
        assert sign_in(library.store, "door", "door", " ＡＮＮ ", "secret1") == "password:ann"
        assert library.store.get("account", "ann").startswith("$argon2")
