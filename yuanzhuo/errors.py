"""What the public functions raise, under the name that programs import."""

from yuanzhuo.core.errors import UserError

__all__ = ["UserError"]
