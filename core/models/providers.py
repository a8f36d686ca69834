"""The services that Settings offers, so that nobody has to look up an address."""

from dataclasses import dataclass, field

from ..base.errors import Message, say
from ..base.settings import OPENAI_URL, Settings, is_azure


@dataclass(frozen=True)
class Provider:
    name: str
    address: str
    advice: Message = field(compare=False)
    model: str = ""
    is_local: bool = False

    def serves(self, address: str) -> bool:
        return address == self.address or (is_azure(address) and is_azure(self.address))


def providers(settings: Settings) -> list[Provider]:
    def key_from(site: str) -> Message:
        return say("Get a key at {site}.", site=site)

    return [
        Provider("OpenAI", OPENAI_URL, key_from("platform.openai.com"), Settings.model_fields["model"].default),
        Provider(
            "Azure",
            "https://RESOURCE.openai.azure.com/openai/v1",
            say("Put your resource's name in the address, and type your deployment's name as the model."),
        ),
        Provider("OpenRouter", "https://openrouter.ai/api/v1", key_from("openrouter.ai")),
        Provider("Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", key_from("aistudio.google.com")),
        Provider("Anthropic", "https://api.anthropic.com/v1", key_from("platform.claude.com")),
        Provider(
            "Ollama",
            settings.ollama_url,
            say("Install it from ollama.com, start it, and download a model, as with: ollama pull qwen3"),
            is_local=True,
        ),
        Provider(
            "LM Studio",
            settings.lm_studio_url,
            say("Install it from lmstudio.ai, download a model, and start the server in its Developer tab."),
            is_local=True,
        ),
    ]
