import stat

import pytest

from core.base.errors import InputError
from core.library.api import Library

ELSEWHERE = "http://127.0.0.1:9/v1"
CHOICE = {"openai_base_url": ELSEWHERE, "model": "small", "openai_api_key": "typed-key", "window": 700}


def holders(folder):
    return [file for file in folder.rglob("*") if file.is_file() and b"typed-key" in file.read_bytes()]


def test_a_key_is_on_disk_only_when_asked_and_only_in_a_private_file(samples, tmp_path):
    model_setup = samples.for_local_user().model_setup
    model_setup.save(CHOICE, keep_key=True, test=False)
    samples.maintenance.back_up(tmp_path / "backup")
    (file,) = holders(tmp_path)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    model_setup.save(CHOICE, test=False)
    assert not holders(tmp_path) and samples.settings.openai_api_key and not Library().settings.openai_api_key


def test_the_environment_wins_and_its_server_gets_nothing_saved_for_another(library, monkeypatch):
    library.for_local_user().model_setup.save(CHOICE, keep_key=True, test=False)
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:10/v1")
    settings = Library().settings
    assert ":10/" in settings.server and settings.model != "small" and not settings.openai_api_key
    assert settings.window == 700


def test_the_environments_key_goes_to_no_saved_address(library, monkeypatch):
    library.for_local_user().model_setup.save({"openai_base_url": ELSEWHERE, "model": "small"}, test=False)
    monkeypatch.setenv("OPENAI_API_KEY", "environment-key")
    assert Library().settings.server == ELSEWHERE and not Library().settings.openai_api_key


@pytest.mark.parametrize("content", [b"{", b"\xff\xfe\x00", b'{"window": 1}', b"[]"])
def test_damaged_settings_are_named_and_the_library_opens(samples, home, content):
    (home / "settings.json").write_bytes(content)
    assert "settings.json cannot be read" in str(Library().shared.saved_settings.problem) and Library().books()


def test_on_a_shared_server_a_reader_cannot_change_the_model(library):
    with pytest.raises(InputError, match="Only an administrator"):
        library.for_account("someone").model_setup.save(CHOICE, test=False)
