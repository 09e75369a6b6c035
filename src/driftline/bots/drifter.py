"""`drifter`: the bot that sends every default."""

from driftline.core.game import Message, View


class Drifter:
    def __init__(self, seed: int = 0) -> None:
        """It has no use for its seed."""

    def order(self, view: View) -> Message:
        assert view.prompt is not None
        return view.prompt.default
