"""Token and price estimates. Real tokenizers differ by model and need downloads, so these err on the high side."""

from ..base.settings import Settings
from .chat_request import CacheUse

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


def price(settings: Settings, input_tokens: int, output_tokens: int, cache: CacheUse | None = None) -> float | None:
    """In US dollars, from the settings or else from the prices that genai-prices lists for the server."""
    cache = cache or CacheUse()
    listed = _listed_rates(settings.model, settings.server)
    if settings.input_price is not None and settings.output_price is not None:
        # A price of the user's own keeps the listed discount for cached tokens.
        shares = [rate / listed[0] for rate in listed[2:]] if listed and listed[0] else [1, 1]
        rates = [settings.input_price, settings.output_price, *(settings.input_price * share for share in shares)]
        rates = [rate / TOKENS_A_PRICE for rate in rates]
    elif listed:
        rates = listed
    else:
        return None
    counts = (input_tokens - cache.read - cache.written, output_tokens, cache.read, cache.written)
    return sum(count * rate for count, rate in zip(counts, rates, strict=True))


def _listed_rates(model: str, server: str) -> list[float] | None:
    """For a token of input, of output, read from the cache, and written to it."""
    from genai_prices import Usage, calc_price

    usages = (
        Usage(input_tokens=PRICED_REQUEST),
        Usage(output_tokens=PRICED_REQUEST),
        Usage(input_tokens=PRICED_REQUEST, cache_read_tokens=PRICED_REQUEST),
        Usage(input_tokens=PRICED_REQUEST, cache_write_tokens=PRICED_REQUEST),
    )
    try:
        return [float(calc_price(one, model, provider_api_url=server).total_price) / PRICED_REQUEST for one in usages]
    except LookupError:
        return None
