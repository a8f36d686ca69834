"""Drawing and correcting a graph."""

from ..graph.drawing.network_picture import Picture, line_word, network_script
from ..graph.drawing.node_selection import MAIN_CAST, Selection
from ..graph.gathering.corrections import Correction, Corrections

__all__ = ["MAIN_CAST", "Correction", "Corrections", "Picture", "Selection", "line_word", "network_script"]
