"""What the captain cares about. Every weight is a share of winning the fight, as in `gunnery.LOSS`."""

from typing import NamedTuple


class Doctrine(NamedTuple):
    # Without it the captain puts no value on being unseen, and supposes that any clear line shows it.
    stealth: bool = True
    # Harm done, against harm taken.
    daring: float = 1.7
    daring_on_the_run: float = 0.4
    # A turn's delay.
    haste: float = 0.04
    haste_in_a_fight: float = 0.02
    haste_on_the_run: float = 0.08
    # A turn ended where a goal of kind "hold" counts it.
    holding: float = 0.05
    # Being found, staying tracked once it has been, and tracking.
    seen: float = 0.25
    still_seen: float = 0.25
    seeing: float = 0.15
    # Giving itself away with a beam, and the share of a radar track that the give-away costs.
    reveal: float = 0.22
    radar_shy: float = 0.6
    # A turn in shadow with the power off, beyond what the map shows it to be worth: the map may be wrong.
    silence: float = 0.005
    # What a missile is worth unfired, and the chance that an enemy has one left.
    reserve: float = 0.025
    their_missiles: float = 0.9
    # Harm to its own Hull from a ram, against harm done: with a crew aboard, and with none.
    ram_shy: float = 3.0
    expendable: float = 0.15
    # Each later turn counts this much of the one before.
    foresight: float = 0.7
    # How surely an enemy who moves later finds its best reply.
    respect: float = 5.0


CAPTAIN = Doctrine()
