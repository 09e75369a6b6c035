"""The toy game's room."""

from driftline.table.messages import Deadline
from driftline.web import pages
from driftline.web.room import Access, DocumentKind, Room, SeatPage, route
from tests.table.toy import Setup

PAGE = """
<div class="page">
  <div class="row between"><h1>Side {{ seat.name }}</h1>{% include "table/menu.html" %}</div>
  <p id="turn">Turn {{ seat.view.turn }}</p>
  {% if seat.view.note %}<p id="note">{{ seat.view.note }}</p>{% endif %}
  {% if seat.view.prompt %}
  <form id="bid" class="row bottom" data-order='{"kind": "bid"}'>
    <label class="field"><span>Amount</span><input type="number" name="amount" value="1" data-autofocus></label>
    <button class="primary">Bid</button>
    <button type="button" data-order='"pass"'>Pass</button>
  </form>
  {% endif %}
  <button data-command='"surrender"' data-confirm="Give up?">Surrender</button>
  <ol id="log">{% for entry in seat.feed %}<li>{{ entry.report|json }}</li>{% endfor %}</ol>
</div>
"""


class ToyBody(Setup, frozen=True, kw_only=True):
    seats: dict[str, str]
    seed: int | None = None
    deadline: Deadline | None = None


@route("POST", "/api/toys", Access.HOST, status=201)
def new_toy(visit):
    body = visit.body(ToyBody)
    setup = Setup(body.turns, body.referee)
    game = visit.site.table.start("toy", setup, body.seats, title="Toy <b>", seed=body.seed, deadline=body.deadline)
    return visit.new_game(game)


@route("POST", "/api/later", Access.HOST)
def later(visit):
    """Wind the timekeeper's clock on by `?seconds=`, and do what falls due."""
    keeper, seconds = visit.site.timekeeper, int(visit.query.get("seconds", 0))
    clock = keeper.clock
    keeper.clock = lambda: clock() + seconds
    keeper.tick()
    return {}


@route("POST", "/api/diaries", Access.HOST, status=201)
def new_diary(visit):
    """A document with one game, and the link by which its reader plays side A."""
    diary, players = visit.site.store.documents.create("diary", "Diary", b"{}"), {"A": "human", "B": "bidder"}
    game = visit.site.table.start("toy", Setup(1), players, title="Toy", owner=diary.id, roles={"reader": "A"})
    return {"id": diary.id, "link": visit.link(game.id, visit.site.store.tokens.issue(diary.id, "reader"))}


@route("GET", "/api/diaries/{document_id}", Access.DOCUMENT)
def diary(visit):
    return {"role": visit.role}


@route("GET", "/diary/{document_id}", Access.PUBLIC)
def diary_page(visit):
    return visit.page("base.html")


def draw(seat):
    return pages.environment().from_string(PAGE).render(seat=seat)


ROOM = Room(
    routes=(new_toy, later, new_diary, diary, diary_page),
    seat_page=SeatPage("toy", draw),
    document=DocumentKind("diary", lambda body: ["reader"], "/diary/{document_id}"),
)
