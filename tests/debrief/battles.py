"""Short battles at a table, played by hand."""

from itertools import count

from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.intercept.messages.orders import Fire
from driftline.table import Notice
from tests.intercept.scene import seen, ship

_ids = count()
IN_RANGE = {"A": seen(at=(0, 0), facing="e"), "B": seen(at=(2, 0), facing="w")}
FAR_APART = {"A": ship(at=(-10, 20), vector=(1, 0)), "B": ship(at=(10, -20))}


def setup_of(sides, turns=3, secret=False, open_forces=True, **options):
    library = Library()
    text = f"turns = {turns}\nopen_forces = {str(open_forces).lower()}\n"
    text += "".join(f"[sides.{name}]\nships = [{ships}]\n" for name, ships in sides.items())
    return replace(library.setup(library.add_scenario(text, "test.toml"), **options), lasting_secrets=secret)


def fire_all(view):
    """Each weapon at one target."""
    if view.prompt.kind != "attack":
        return None
    return Fire(attacks=tuple({attack.weapons: attack for attack in view.prompt.options}.values()))


class Fought:
    def __init__(self, table, game_id):
        self.table, self.id, self.given = table, game_id, []

    @classmethod
    def start(cls, table, sides=IN_RANGE, seed=1, **options):
        players = dict.fromkeys(sides, "human")
        return cls(table, table.start("intercept", setup_of(sides, **options), players, title="Test", seed=seed).id)

    @property
    def sitting(self):
        return self.table.sitting(self.id)

    def play(self, decide=fire_all, until=None):
        """To the end, or to the start of a turn. `given` keeps side A's views and orders."""
        while not (sitting := self.sitting).record.over and sitting.record.turn != until:
            seat, prompt = next(iter(sitting.awaited().items()))
            view = sitting.view(seat)
            order = decide(view) or view.prompt.default
            self.given += [(view, order)] * (seat == "A")
            self.table.order(self.id, seat, prompt, order)
        return self

    def command(self, seat, kind, /, **fields):
        self.table.command(self.id, seat, str(next(_ids)), {"kind": kind, **fields})

    def reports(self, seat):
        feed = self.table.tail(self.id, seat, self.sitting.seating.cursors[seat])
        return [report for _, report in feed if not isinstance(report, Notice)]
