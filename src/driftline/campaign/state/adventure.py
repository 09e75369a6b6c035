"""A written adventure, which the referee runs one beat at a time. All of it is behind the screen."""

from typing import Annotated

from msgspec import Meta

from driftline.campaign.state import actions
from driftline.campaign.state.business import Job
from driftline.campaign.state.stored import Stored

Step = actions.Edit | actions.Put | actions.Advance | actions.JumpTo | actions.CallRoll | actions.Battle | actions.Fight


class Beat(Stored, frozen=True, kw_only=True):
    """Its `button` tells the party what was read `aloud`, gives it the `job`, and does the `steps`.

    The job is `due` so long after that. The `truth`, `otherwise` and `afterwards` are for the referee alone.
    """

    title: str
    aloud: str
    truth: str
    otherwise: str
    button: str
    afterwards: str
    job: Job | None = None
    steps: tuple[Step, ...]


class Bookmark(Stored, frozen=True):
    """The beat that is open, counted from 0, and whether its button has been pressed."""

    beat: Annotated[int, Meta(ge=0)] = 0
    played: bool = False


class Adventure(Stored, frozen=True, kw_only=True):
    title: str
    beats: tuple[Beat, ...]
    bookmark: Bookmark = Bookmark()

    @property
    def beat(self) -> Beat | None:
        """None, once the last has been left."""
        return self.beats[self.bookmark.beat] if self.bookmark.beat < len(self.beats) else None
