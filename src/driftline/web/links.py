"""What is sent to make or show links, for a game and a campaign alike."""

from msgspec import Struct


class LinkBody(Struct, forbid_unknown_fields=True):
    seat: str
    replace: bool = False


class KeptLinks(Struct, forbid_unknown_fields=True):
    """The tokens that the host's browser holds for a game, by seat."""

    tokens: dict[str, str]
