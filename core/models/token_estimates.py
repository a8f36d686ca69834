"""Token and price estimates. Real tokenizers differ by model and need downloads, so these err on the high side."""

from ..base.settings import Settings

ASCII_CHARACTERS_A_TOKEN = 3.5
TOKENS_A_WIDE_CHARACTER = 1.1
SAMPLE_CHARACTERS = 20_000
TOKENS_A_PRICE = 1e6  # the settings give prices for a million
PRICED_REQUEST = 10_000  # tokens. Some models charge more for a long prompt, and ours are short.


def estimate_tokens(text: str) -> int:
    narrow = len(text.encode("ascii", "ignore"))
    wide = len(text) - narrow
    return round(narrow / ASCII_CHARACTERS_A_TOKEN + wide * TOKENS_A_WIDE_CHARACTER)


def characters_in(tokens: int, like: str) -> int:
    """How many characters of text like this one fit in so many tokens."""
    sample = like[:SAMPLE_CHARACTERS] or " "
    return int(tokens * len(sample) / max(estimate_tokens(sample), 1))


def price(settings: Settings, input_tokens: int, output_tokens: int) -> float | None:
    """In US dollars, from the settings or else from the prices that genai-prices lists for the server."""
    from genai_prices import Usage, calc_price

    if settings.input_price is not None and settings.output_price is not None:
        return (input_tokens * settings.input_price + output_tokens * settings.output_price) / TOKENS_A_PRICE
    try:
        input_rate, output_rate = [
            float(calc_price(usage, settings.model, provider_api_url=settings.server).total_price) / PRICED_REQUEST
            for usage in (Usage(input_tokens=PRICED_REQUEST), Usage(output_tokens=PRICED_REQUEST))
        ]
    except LookupError:
        return None
    return input_tokens * input_rate + output_tokens * output_rate
