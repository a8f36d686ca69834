"""Token and price estimates. Real tokenizers differ by model and need downloads, so these err on the high side."""

from ..base.settings import OPENAI_URL, Settings

# US dollars for a million input and output tokens, as published in 2026.
PRICES = {"gpt-5.4-mini": (0.75, 4.5), "gpt-5.6-luna": (0.2, 1.2), "gpt-6-luna": (0.1, 0.5), "gpt-5.5": (5.0, 30.0)}


def estimate_tokens(text: str) -> int:
    narrow = len(text.encode("ascii", "ignore"))
    return round(narrow / 3.5 + (len(text) - narrow) * 1.1)


def characters_in(tokens: int, like: str) -> int:
    """How many characters of text like this one fit in so many tokens."""
    sample = like[:20_000] or " "
    return int(tokens * len(sample) / max(estimate_tokens(sample), 1))


def price(settings: Settings, input_tokens: int, output_tokens: int) -> float | None:
    rates = PRICES.get(settings.model) if settings.server == OPENAI_URL else None
    if settings.input_price is not None and settings.output_price is not None:
        rates = settings.input_price, settings.output_price
    return (input_tokens * rates[0] + output_tokens * rates[1]) / 1e6 if rates else None
