"""The two APIs that chat servers speak, behind one protocol.

They are spoken through the openai client. LangChain's ChatOpenAI drops the reasoning that servers want back, and
tool calls that come without an index.
"""

from .completions import ChatCompletions
from .protocol import Call, Completion, Dialect, Json, Order
from .responses import Responses

__all__ = ["Call", "ChatCompletions", "Completion", "Dialect", "Json", "Order", "Responses"]
