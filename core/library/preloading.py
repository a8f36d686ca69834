"""Loading what the first graph and the first question need, while the reader is still looking at the first page."""

from contextlib import suppress
from importlib import import_module

from ..base.errors import YomitokiError
from ..base.progress import no_progress
from ..graph.drawing.node_selection import Selection
from ..models.local_encoder import local_encoder
from ..models.local_model_table import PHRASE_FINDERS
from .user_library import UserLibrary


def warm_up(library: UserLibrary, book: str) -> None:
    """It downloads nothing, and sends no request."""
    with suppress(YomitokiError):  # whoever needs the thing will be told
        view = library.reading.view(book)
        view.language.tokenize(view.book.title)
        if vectors := library.access.vector_model():
            for model in filter(None, (vectors, PHRASE_FINDERS.get(view.language.code))):
                if local_encoder(model).is_downloaded():
                    local_encoder(model).load(no_progress)
        library.picture([view], Selection(), False, {})
        if library.settings.has_model:
            import_module("openai")
