"""Messages for people, kept as template and values so that the pages can translate them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Message:
    template: str
    values: dict[str, "str | int | Message"] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.template.format(**self.values)


def say(template: str, /, **values: str | int | Message) -> Message:
    return Message(template, values)


def unexpected(error: Exception) -> Message:
    return say("Something unexpected went wrong: {reason}", reason=repr(error))


class YomitokiError(Exception):
    """A failure whose text is one line that a user can act on."""

    def __init__(self, template: str | Message, /, **values: str | int | Message) -> None:
        self.message = template if isinstance(template, Message) else Message(template, values)
        super().__init__(" ".join(str(self.message).split()))


class InputError(YomitokiError):
    """A file, question, name or setting cannot be used."""

    def about(self, name: str) -> "InputError":
        return InputError("{name}: {reason}", name=name, reason=self.message)


class StoreError(YomitokiError):
    """The library cannot be read or written."""


class ReadOnlyError(StoreError):
    """The library can still be read and asked."""


class ModelError(YomitokiError):
    """The chat or vector model is missing or failed."""


NO_MODEL = say("This needs a chat model. Set one up in Settings, or with OPENAI_API_KEY or OPENAI_BASE_URL.")
NO_VECTORS = say("This needs vectors, and embeddings are switched off in the settings.")
NO_NEO4J = say("Cypher needs Neo4j, and this library is in another store. Set NEO4J_URI to use it.")
VECTORS_RESIZED = say("The server's vectors have changed size. Give the new embedding model a name of its own.")
