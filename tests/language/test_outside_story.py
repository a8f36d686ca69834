import pytest

from core.formats import read_book
from core.language import language_named

SCENE = 'Then Wren lit the kiln. "It draws well," said Wren. The smoke rose over the yard until the morning came.\n' * 3
THANKS = "I thank Odo for the maps. Then Odo read it all, and Odo said so.\n"
FIRST = f"Chapter 1\n{SCENE}"
SECOND = f"Chapter 2\n{SCENE}"


def forms(text, code="en"):
    body = read_book(text.encode(), "a.txt")[1]
    return {use.form for use in language_named(code).read(body.text, body.ruby, body.chapters).mentions}


@pytest.mark.parametrize(
    "text",
    [
        f"Translator’s Note\n{THANKS}{FIRST}{SECOND}",
        f"For my dear Odo, with love\n{FIRST}{SECOND}",
        f"{FIRST}{SECOND}ACKNOWLEDGMENTS\n{THANKS}",
        f"{FIRST}A/N: {THANKS}{SECOND}",
    ],
)
def test_a_name_that_is_only_in_a_note_is_not_the_storys(text):
    assert forms(text) & {"Wren", "Odo"} == {"Wren"}


@pytest.mark.parametrize(
    "text",
    [f"{FIRST}Dedication\n{THANKS}{SECOND}", f"Author's Note\n{THANKS * 20}{FIRST}{SECOND}", f"Dedication\n{THANKS}"],
)
def test_what_may_be_story_keeps_its_names(text):
    assert "Odo" in forms(text)


def test_an_afterword_in_japanese():
    scene = "佐藤さんは窯に火を入れた。煙は朝まで庭に流れていた。\n" * 3
    found = forms(f"第1話\n{scene}第2話\n{scene}あとがき\n編集の田中さんに感謝します。", "ja")
    assert found & {"佐藤さん", "田中さん"} == {"佐藤さん"}
