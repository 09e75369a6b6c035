"""Sources of dice. Every roll has a name, so that one roll never shifts another."""

import re
import secrets
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256, shake_256
from itertools import chain
from struct import unpack
from typing import Protocol

from msgspec import Struct

from driftline.core.errors import MalformedError, quote
from driftline.core.words import counted

Faces = tuple[int, ...]

# What a rule is handed: "roll this many D6".
Roll = Callable[[int], Faces]


class RollName(Struct, frozen=True, gc=False):
    turn: int
    purpose: str
    actor: str
    repeat: int = 0

    def key(self) -> str:
        return f"{self.turn}/{self.repeat}/{self.purpose}/{self.actor}"


class Dice(Protocol):
    def roll(self, name: RollName, count: int, sides: int = 6) -> Faces: ...


class Roller:
    """The rolls of one actor for one purpose in one turn, numbered as they are made. It is a `Roll`."""

    __slots__ = ("_actor", "_dice", "_purpose", "_repeat", "_turn")

    def __init__(self, dice: Dice, purpose: str, actor: str = "", turn: int = 0) -> None:
        self._dice, self._purpose, self._actor, self._turn, self._repeat = dice, purpose, actor, turn, -1

    def __call__(self, count: int, sides: int = 6) -> Faces:
        self._repeat += 1
        return self._dice.roll(RollName(self._turn, self._purpose, self._actor, self._repeat), count, sides)


class KeyedDice:
    """Dice from a keyed hash of the roll's name and a 256-bit secret."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def roll(self, name: RollName, count: int, sides: int = 6) -> Faces:
        # 64 bits to a die leaves a bias far below anything that could be measured.
        stream = shake_256(self._secret + name.key().encode()).digest(8 * count)
        return tuple([word % sides + 1 for word in unpack(f"<{count}Q", stream)])


def secret_from_seed(seed: int | str) -> bytes:
    """The secret of a repeatable game. Whoever knows the seed knows every roll."""
    return sha256(f"driftline seed {seed}".encode()).digest()


def new_secret(seed: int | None = None) -> bytes:
    """Without a seed, one that nobody can guess."""
    return secrets.token_bytes(32) if seed is None else secret_from_seed(seed)


class ScriptedDice:
    """Given faces, handed out in order: for tests, and for real dice typed on the command line."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0

    def roll(self, name: RollName, count: int, sides: int = 6) -> Faces:
        faces = self._faces[self._used : self._used + count]
        if len(faces) < count:
            raise MalformedError(
                f"Too few dice: {len(self._faces)} given, and the {name.purpose} roll needs {count - len(faces)} more."
            )
        check_faces(faces, count, sides)
        self._used += count
        return faces

    def finish(self) -> None:
        """Refuse dice that no roll asked for."""
        if self._used < len(self._faces):
            raise MalformedError(f"Too many dice: {len(self._faces)} given, and {self._used} needed.")


class DiceNeeded(Exception):
    """A player must type this roll in. The game keeps the step that asked, and runs it again with the answer."""

    def __init__(self, name: RollName, count: int) -> None:
        super().__init__(name, count)
        self.name, self.count = name, count


class TypedFaces(tuple[int, ...]):
    """Faces that a player typed in. A `Working` that is given them says so."""


class RealDice:
    """The dice of one try at a step that may wait for a player's roll.

    `typed` maps a roll's key to its faces; no faces means "roll it for me". `asks` says whether a roll that has not
    been typed must be. The `table` makes the others, and `rolled` keeps them: where the table would roll differently
    on the next try, give that try this one's `rolled`.
    """

    def __init__(
        self,
        typed: Mapping[str, Faces],
        table: Dice,
        asks: Callable[[RollName], bool],
        rolled: Mapping[str, Faces] | None = None,
    ) -> None:
        self._typed, self._table, self._asks, self.rolled = typed, table, asks, dict(rolled or {})

    def roll(self, name: RollName, count: int, sides: int = 6) -> Faces:
        key = name.key()
        typed, rolled = self._typed.get(key), self.rolled.get(key)
        # An override since the last try may have changed the roll that is wanted.
        if typed and _fit(typed, count, sides):
            return TypedFaces(typed)
        if rolled and _fit(rolled, count, sides):
            return rolled
        if count and () not in (typed, rolled) and self._asks(name):
            raise DiceNeeded(name, count)
        self.rolled[key] = self._table.roll(name, count, sides)
        return self.rolled[key]


def _fit(faces: Faces, count: int, sides: int) -> bool:
    return len(faces) == count and max(faces) <= sides


def joined(*rolls: Faces) -> Faces:
    """Several rolls as one, which counts as typed if any of them was."""
    faces = tuple(chain(*rolls))
    return TypedFaces(faces) if any(isinstance(roll, TypedFaces) for roll in rolls) else faces


def typed_faces(typed: str, digits: int = 1) -> list[int]:
    """Real dice from a form. Where a face has one digit, 562 can only be three of them."""
    if not re.fullmatch(r"[0-9,;\s]{0,5000}", typed):
        raise MalformedError(f"Real dice: {quote(typed)} is not a list of faces, like 5 6 2.")
    return [int(face) for face in re.findall(f"[0-9]{{1,{digits}}}", typed)]


def check_faces(faces: Faces, count: int, sides: int = 6) -> None:
    if len(faces) != count:
        raise MalformedError(f"This roll takes {counted(count, 'die', 'dice')}, not {len(faces)}.")
    for face in faces:
        if not 1 <= face <= sides:
            raise MalformedError(f"A D{sides} cannot show {face}: dice run from 1 to {sides}.")
