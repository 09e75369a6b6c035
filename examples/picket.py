"""A bot of your own: driftline simulate duel --bots examples.picket:Picket,cadet"""

from driftline import View, distance, is_safe, move_options


class Picket:
    """Flies to the middle, scans where it last saw something, and fires everything that bears."""

    def order(self, view: View) -> object:
        prompt, ship = view.prompt, next(iter(view.ships.values()))
        assert prompt is not None
        sightings = [(0, 3), *(contact.at for contact in view.contacts)]
        goal = next((track.course.at for track in view.tracks.values()), sightings[-1])
        if prompt.kind == "move":
            safe = [option for option in move_options(view, ship) if is_safe(view, ship, option.plot)]
            if safe:
                ends = {option.plot.course: option.move for option in safe}
                return ends[min(ends, key=lambda end: 2 * distance(end.at, goal) + distance(end.vector) ** 2 / 3)]
        if prompt.kind == "scan" and ship.damage.surface not in ("critical", "destroyed"):
            area = "box" if view.contacts and view.contacts[-1].turn == view.turn - 1 else "5x5-boxes"
            return {"kind": "scan", "scans": [{"ship": ship.id, "sensor": "visual", "area": area, "at": goal}]}
        if prompt.kind == "attack":
            return {"kind": "attack", "attacks": prompt.options}
        return prompt.default
