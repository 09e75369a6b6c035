"""What the captain cares about. Every weight is a share of winning the fight, as in `gunnery.LOSS`."""

from typing import NamedTuple


class Doctrine(NamedTuple):
    # Without it the captain plans as if it were always in the enemy's sight.
    stealth: bool = True
    # Harm done, against harm taken.
    daring: float = 1.8
    daring_on_the_run: float = 0.4
    # A turn's delay.
    haste: float = 0.04
    haste_on_the_run: float = 0.08
    # A turn ended where a goal of kind "hold" counts it.
    holding: float = 0.05
    # Being tracked, and tracking.
    seen: float = 0.35
    seeing: float = 0.15
    # Each later turn counts this much of the one before.
    foresight: float = 0.5
    # How surely an enemy who moves later finds its best reply.
    respect: float = 8.0
    # What a missile is worth unfired.
    reserve: float = 0.05
    pilot_pool: int = 1
    sense_pool: int = 1
    radar_shy: float = 1.0
    parry_bias: float = 1.0
    lair: int = 9
    perch: int = 10
    late: int = 0
    column: float = 2
    patience: int = 12
    stiff: float = 0.005
    reveal: float = 0.22
    sedate: float = 0.0
    their_ammo: float = 0.9


CAPTAIN = Doctrine()
