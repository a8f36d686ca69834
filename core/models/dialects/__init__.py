"""The two APIs that chat servers speak, behind one protocol.

They are spoken through the openai client. LangChain's ChatOpenAI drops the reasoning that servers want back, and
tool calls that come without an index.
"""

from .chat_request import Call, ChatRequest, Completion, Dialect, Json
from .completions import ChatCompletions
from .responses import Responses

__all__ = ["Call", "ChatCompletions", "ChatRequest", "Completion", "Dialect", "Json", "Responses"]
