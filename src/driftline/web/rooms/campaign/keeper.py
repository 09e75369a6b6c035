"""A campaign in the store. Each change, with any game that it starts, is saved whole or not at all."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from driftline.campaign import saving
from driftline.campaign.play.acting import Acted, staged, take_in
from driftline.campaign.state.draft import Opening
from driftline.campaign.state.model import Campaign
from driftline.core.dice import Dice, KeyedDice
from driftline.core.errors import MalformedError, StaleError, pick, quote, suggestion
from driftline.core.game import REFEREE
from driftline.store import Store
from driftline.store.documents import Document
from driftline.store.errors import DamagedError, NotFoundError
from driftline.table import Table
from driftline.table.messages import HUMAN, HandOver
from driftline.web.site import Site

_MOST_TRIES = 50

# It may be called again with a newer campaign. None leaves things as they are.
Work = Callable[[Campaign], Acted | None]


def fresh_dice() -> Dice:
    return KeyedDice(secrets.token_bytes(32))


def stored(store: Store, campaign_id: str) -> Document:
    with suppress(NotFoundError):
        if (document := store.documents.load(campaign_id)).kind == saving.KIND:
            return document
    raise NotFoundError(f"There is no campaign {quote(campaign_id)}.")


def id_of(store: Store, typed: str) -> str:
    """For the command line, which may list the campaigns."""
    known = [heading.id for heading in store.documents.headings() if heading.kind == saving.KIND]
    if typed.strip().lower() not in known:
        raise NotFoundError(f"There is no campaign {quote(typed)}. {suggestion(typed, known)}")
    return typed.strip().lower()


def date_of(store: Store, campaign_id: str) -> str:
    try:
        return saving.date_of(stored(store, campaign_id).body)
    except (DamagedError, NotFoundError):
        return "Damaged"


def _read(document: Document) -> Campaign:
    try:
        return saving.decode(document.body)
    except MalformedError as error:
        raise DamagedError(str(error)) from None


def change(table: Table, campaign_id: str, work: Work) -> tuple[Campaign, Campaign]:
    """Gives the campaign before and after. If another writer gets in first, the work is done again on theirs."""
    store = table.store
    for _ in range(_MOST_TRIES):
        document = stored(store, campaign_id)
        before = _read(document)
        if (acted := work(before)) is None:
            return before, before
        after, opening = acted
        with store.database.writing():
            if stored(store, campaign_id).revision != document.revision:
                continue
            if opening:
                after = staged(after, _start(table, campaign_id, after, opening))
            for role in before.party.players.keys() - after.party.players.keys():
                store.tokens.revoke(campaign_id, role)
            store.documents.save(document._replace(title=after.party.title, body=saving.encode(after)))
        if opening and (scene := after.party.scene):
            for seat, player in opening.players.items():
                if player != HUMAN:
                    table.command(scene.game, REFEREE, f"bot-{seat}", HandOver(seat, player))
        return before, after
    raise StaleError("Too many changes are arriving at once. Try again.")


def _start(table: Table, campaign_id: str, campaign: Campaign, opening: Opening) -> str:
    """With people in every seat: a bot's thread could not see the game before the transaction ends."""
    scene = campaign.party.scene
    assert scene
    for player in opening.players.values():
        pick(player, (HUMAN, *table.kind_named(scene.kind).bots), "player")
    people = dict.fromkeys(opening.players, HUMAN)
    return table.start(scene.kind, opening.setup, people, title=scene.title, owner=campaign_id, roles=scene.seats).id


def publish(site: Site, campaign_id: str, work: Work) -> Campaign:
    """Change it, and wake the players' pages only if the party's half has changed."""
    before, after = change(site.table, campaign_id, work)
    if after is not before:
        players = before.party.players if after.party.revision != before.party.revision else {}
        site.streams.ring(campaign_id, [REFEREE, *players])
    return after


def current(site: Site, campaign_id: str) -> Campaign:
    """The campaign, with the result of its scene taken in if that has ended. So a crash can lose no result."""

    def settle(campaign: Campaign) -> Acted | None:
        if (scene := campaign.party.scene) is None or campaign.party.wanted:
            return None
        try:
            sitting = site.table.sitting(scene.game)
        except NotFoundError:
            sitting = None
        if sitting is None or (sitting.record.owner, sitting.record.kind) != (campaign_id, scene.kind):
            return take_in(campaign, None, fresh_dice())
        return take_in(campaign, sitting.state, fresh_dice()) if sitting.record.over else None

    return publish(site, campaign_id, settle)


def scene_ended(site: Site, game_id: str) -> None:
    if owner := site.table.summary(game_id).owner:
        with suppress(NotFoundError):
            current(site, owner)
