"""Where the first release kept the hint."""

from driftline.bots.admiral.hints import Hint, hint

__all__ = ["Hint", "hint"]
