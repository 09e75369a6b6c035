"""What every stored part of a campaign is made from."""

from typing import Annotated

from msgspec import Meta, Struct

Seconds = Annotated[int, Meta(ge=0, le=2**53)]


class Stored(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass
