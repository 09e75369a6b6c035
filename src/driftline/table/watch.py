"""Who of a seat's crew is to answer its prompt, and what each of them is shown."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.core.game import Game, Message
from driftline.core.jsonable import to_plain
from driftline.core.stations import Call, Stations
from driftline.table.codec import read_message
from driftline.table.crew import Crew, CrewFacts, Member, Part


class Watch:
    """It is given one seat's view and crew, and so can say nothing of any other seat."""

    def __init__(
        self, game: Game[Any, Any, Any], stations: Stations, view: Any, prompt_id: str | None, crew: Crew
    ) -> None:
        self.stations, self.view, self.prompt_id = stations, view, prompt_id
        self.crew = crew if crew.prompt == prompt_id else replace(crew, prompt=prompt_id, parts=(), taken=False)
        self.titles, self._call = stations.titles(view), stations.call(view)
        self._given = [read_message(part.order, game.types.order, "order") for part in self.crew.parts]
        answered = {station for part in self.crew.parts for station in part.stations}
        self._open = tuple(station for station in self._call.stations if station not in answered)

    def awaited(self) -> dict[str, tuple[str, ...]]:
        """What nobody holds falls to whoever commands."""
        crew, held = self.crew, self.crew.held()
        if self.prompt_id is None:
            return {}
        awaited = {key: own for key in crew.members if (own := self._open_among(crew.held_by(key)))}
        vacant = [station for station in self._open if station not in held]
        if crew.taken or not awaited:
            awaited[crew.commander] = self._open
        elif vacant and self._call.shared:
            awaited[crew.commander] = self._open_among([*vacant, *crew.held_by(crew.commander)])
        return awaited

    def _open_among(self, stations: Collection[str]) -> tuple[str, ...]:
        return tuple(station for station in self._open if station in stations)

    def asked_of(self, member: str, whole: bool = False) -> tuple[str, ...] | None:
        """The stations that they are to answer for, if any. `whole` is all that is still open."""
        return self._open if whole and self.prompt_id else self.awaited().get(member)

    def id_of(self, member: str) -> str | None:
        """A part has an id of its own, so that sending it twice can never answer for anybody else."""
        asked = self.asked_of(member)
        if asked is None:
            return None
        if not self._call.shared or asked == self._call.stations or (self.crew.taken and member == self.crew.commander):
            return self.prompt_id
        return f"{self.prompt_id}.{sum(1 << self._call.stations.index(station) for station in asked):x}"

    def view_of(self, asked: tuple[str, ...] | None) -> Any:
        if asked is None:
            return replace(self.view, prompt=None)
        return self.stations.part(self.view, asked, self._given) if self._call.shared else self.view

    def facts(self, member: str, asked: tuple[str, ...] | None) -> CrewFacts:
        crew = self.crew
        known = {
            key: crew.members.get(key, Member(crew.name_of(key))) for key in (crew.commander, *crew.members, member)
        }
        known |= {key: Member(crew.name_of(key)) for key in crew.pointers if key not in known}
        return CrewFacts(
            you=member,
            commander=crew.commander,
            members=known,
            stations=self.titles,
            pointers={key: each for key, each in crew.pointers.items() if 0 <= self.view.turn - each.turn <= 1},
            prompt=self.prompt_id,
            deciding=self.view.prompt and self.view.prompt.kind,
            awaited=self.awaited(),
            answering=asked if self._call.shared else None,
        )

    def answer(self, member: str, prompt_id: str, order: Message) -> tuple[Crew, Message | None]:
        """The crew with this answer kept, and the seat's whole order once no part is missing."""
        own = prompt_id == self.id_of(member)
        if not own and not self.crew.commands(member):
            raise self._refusal(Call(self._open_among({*self._open} - {*self.crew.held_by(member)})))
        if order.kind != self.view.prompt.default.kind:
            raise IllegalError(f"This prompt takes an order of kind '{self.view.prompt.kind}', not '{order.kind}'.")
        if not self._call.shared:
            self.check(member, order)
            return self.crew, order
        asked = self.asked_of(member, whole=not own) or ()
        for need in self.stations.needs(self.view, order):
            if others := tuple(station for station in need.stations if station not in asked):
                raise self._refusal(Call(others))
        whole = self.stations.joined(self.view, [*self._given, order])
        if asked == self._open:
            return replace(self.crew, parts=()), whole
        return replace(self.crew, parts=(*self.crew.parts, Part(asked, to_plain(order)))), None

    def default(self) -> Any:
        """The seat's default, but with every part that has been given."""
        if not self._given:
            return self.view.prompt.default
        return self.stations.joined(self.view, [*self._given, self.view_of(self._open).prompt.default])

    def check(self, member: str, sent: Message) -> None:
        """Refuse what belongs to a station that the member does not hold."""
        for need in () if self.crew.commands(member) else self.stations.needs(self.view, sent):
            if {*need.stations}.isdisjoint(self.crew.held_by(member)):
                raise self._refusal(need)

    def check_commands(self, member: str) -> None:
        if not self.crew.commands(member):
            raise self._refusal(Call())

    def _refusal(self, call: Call) -> IllegalError:
        whom = " or ".join(self.titles[station] for station in call.stations)
        return IllegalError(f"That is for {whom or 'whoever commands'} to decide.")
