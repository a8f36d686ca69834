"""A story in which “Genkichi's wife” is guessed to be Osumi, and his brother is never named."""

OPENING = "源吉の妻は笑った。源吉は黙っていた。源吉の兄が来た。平助さんは言った。\n\n"
LATER = "源吉の妻のお澄さんは言った。お澄さんは笑った。\n\n"
STORY = f"第一章\n\n{OPENING * 6}第二章\n\n{LATER * 4}"
BEFORE_SHE_IS_NAMED = STORY.index("第二章")
WIFE = "源吉の妻"
OSUMI = "お澄さん"


def add_story(library):
    return library.add("源吉.txt", data=STORY.encode())[0].book.id
