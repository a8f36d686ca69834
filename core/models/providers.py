"""The services that Settings offers, so that nobody has to look up an address."""

from dataclasses import dataclass, field

from ..base.errors import Message, say
from ..base.settings import DEFAULT_MODEL, GEMINI_URL, OPENAI_URL, OPENROUTER_URL, Settings, is_azure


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

    own = settings.own_servers
    return [
        Provider("OpenAI", OPENAI_URL, key_from("platform.openai.com"), DEFAULT_MODEL),
        Provider(
            "Azure",
            own["azure"][0] if "azure" in own else "https://RESOURCE.openai.azure.com/openai/v1",
            say("Put your resource's name in the address, and type your deployment's name as the model."),
        ),
        Provider("OpenRouter", OPENROUTER_URL, key_from("openrouter.ai")),
        Provider("Gemini", GEMINI_URL, key_from("aistudio.google.com")),
        Provider("Anthropic", own["anthropic"][0], key_from("platform.claude.com")),
        Provider(
            "Ollama",
            settings.ollama_url,
            say("Install it from ollama.com, and start it. A model can then be downloaded from here."),
            is_local=True,
        ),
        Provider(
            "LM Studio",
            settings.lm_studio_url,
            say("Install it from lmstudio.ai, download a model, and start the server in its Developer tab."),
            is_local=True,
        ),
    ]
