"""Naming a handler without importing it, so that a feature's work loads at its first use."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any


def find(package: str, name: str) -> Any:
    """`name` is `module.attribute`, within `package`."""
    module, _, attribute = name.partition(".")
    return getattr(import_module(f"{package}.{module}"), attribute)


def later(package: str, name: str) -> Callable[..., Awaitable[Any]]:
    return lambda *arguments: find(package, name)(*arguments)
