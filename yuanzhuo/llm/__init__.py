"""Talking to a language model. Importing this package does not import the provider's SDK."""

from yuanzhuo.llm.model import (
    Audio,
    Completion,
    Embedder,
    Failure,
    Image,
    Model,
    ModelError,
    Prompt,
    Round,
    ToolCall,
    ToolSpec,
)
from yuanzhuo.llm.structured import ask_json, parse_json

__all__ = [
    "Audio",
    "Completion",
    "Embedder",
    "Failure",
    "Image",
    "Model",
    "ModelError",
    "Prompt",
    "Round",
    "ToolCall",
    "ToolSpec",
    "ask_json",
    "parse_json",
]
