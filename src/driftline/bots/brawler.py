"""The bot for a seat in a fight."""

from driftline.core.game import Message
from driftline.personal.fight.messages import View


class Brawler:
    """Every default of a fight is already what someone fighting by themselves would do."""

    def order(self, view: View) -> Message:
        assert view.prompt is not None
        return view.prompt.default
