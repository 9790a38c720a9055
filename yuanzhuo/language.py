"""The languages that the public functions take, under the name that programs import."""

from yuanzhuo.core.language import Lang, Text

__all__ = ["Lang", "Text"]
