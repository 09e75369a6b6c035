"""One small step of a fight, in progress.

A step that needs an answer or a typed roll stops, and changes nothing. The answer is kept with its job, and the step
runs again from its start with the same dice. So a fight can be saved anywhere, and no hit can land twice.
"""

from collections import Counter
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Dice, Faces, RealDice, Roll, RollName
from driftline.core.errors import IllegalError
from driftline.core.working import Working
from driftline.personal.fight.messages import Command, Order, Prompt
from driftline.personal.fight.people import Person
from driftline.personal.fight.scene import FightScene, Held, LogLine, Tone

T = TypeVar("T")

Do = Literal["lull", "round", "initiative", "next", "act", "land", "wound", "effect", "end-round", "halt", "command"]


class FightJob(Struct, frozen=True, omit_defaults=True):
    """`who` is a person, or the seat that gave the `command`, and `left` is their actions.

    `serial` names the job's dice, and is given when it first runs.
    """

    do: Do
    who: str = ""
    left: int = 0
    held: Held | None = None
    command: Command | None = None
    serial: int = 0
    answers: dict[str, Order] = {}
    typed: dict[str, Faces] = {}


class AnswerNeeded(Exception):
    def __init__(self, seat: str, key: str, prompt: Prompt) -> None:
        super().__init__(seat, key)
        self.seat, self.key, self.prompt = seat, key, prompt


class Run:
    def __init__(self, scene: FightScene, job: FightJob, dice: Dice) -> None:
        self.scene, self.job = scene, job
        self.terms, self.micro, self.classic = scene.terms, scene.terms.rules.micro, scene.terms.rules.classic
        self.entries: list[LogLine] = []
        self.follow: list[FightJob] = []
        self.halts = False
        self._dice = dice
        self._repeats: Counter[tuple[str, str]] = Counter()

    def roll(self, purpose: str, person: Person) -> Roll:
        def roll(count: int) -> Faces:
            self._repeats[purpose, person.id] += 1
            name = RollName(self.job.serial, purpose, person.id, self._repeats[purpose, person.id])
            dice = RealDice(self.job.typed, self._dice, lambda _: person.seat in self.scene.progress.real_dice)
            return dice.roll(name, count)

        return roll

    def ask(self, seat: str, key: str, prompt: Prompt) -> Order:
        if key not in self.job.answers:
            raise AnswerNeeded(seat, key, prompt)
        return self.job.answers[key]

    def ask_for(self, wanted: type[T], seat: str, key: str, prompt: Prompt) -> T:
        order = self.ask(seat, key, prompt)
        if not isinstance(order, wanted):
            raise wrong_order(order, prompt)
        return order

    def update(self, person: Person, **changes: Any) -> Person:
        person = replace(self.scene.people[person.id], **changes)
        self.scene = FightScene(self.terms, {**self.scene.people, person.id: person}, self.scene.progress)
        return person

    def note(self, **changes: Any) -> None:
        self.scene = FightScene(self.terms, self.scene.people, replace(self.scene.progress, **changes))

    def say(
        self, text: str, tone: Tone = "note", workings: tuple[Working, ...] = (), by: str = "", on: str = ""
    ) -> None:
        self.entries.append(LogLine(self.scene.progress.round, text, tone, workings, by, on))

    def then(self, *jobs: FightJob) -> None:
        self.follow += jobs


def wrong_order(order: Order, prompt: Prompt) -> IllegalError:
    return IllegalError(f"'{order.kind}' does not answer the '{prompt.kind}' prompt.")
