"""An Intercept battle: each seat's page, the bots' advice, and the replay."""

from driftline.web.room import Room, SeatPage
from driftline.web.rooms.battle import advice, page, replay

ROOM = Room(
    routes=(advice.hint, advice.overlay, replay.replay, replay.make_file, replay.made_file),
    seat_page=SeatPage(
        "intercept",
        page.draw,
        styles=(
            "battle/battle.css",
            "battle/panels.css",
            "battle/chart.css",
            "battle/effects.css",
            "battle/puzzle.css",
            "battle/replay.css",
        ),
        scripts=("battle/battle.js", "battle/advice.js", "battle/drama.js", "battle/replay.js", "battle/ending.js"),
        tail=300,
    ),
)
