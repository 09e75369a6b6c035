"""Each change to a campaign, with its receipt and any game that it starts, is saved whole or not at all."""

import logging
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from driftline.campaign import saving
from driftline.campaign.importing import add_characters, add_worlds
from driftline.campaign.party.places import key_among
from driftline.campaign.party.roster import add_ships, referee_seat
from driftline.campaign.play import acting, careers
from driftline.campaign.play.acting import Acted
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Campaign, Party, Screen
from driftline.campaign_service.missions import mission_for
from driftline.campaign_service.storage import CampaignStorage, SavedCampaign
from driftline.catalog.voyages import systems
from driftline.core.dice import Dice, KeyedDice, new_secret
from driftline.core.errors import DriftlineError, IllegalError, StaleError, pick, quote, suggestion
from driftline.core.game import REFEREE
from driftline.formats.characters import Character
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.scenario import Setup
from driftline.shipyard.specification import Specification
from driftline.store.documents import Heading
from driftline.store.errors import DamagedError, NotFoundError, StorageError
from driftline.table import Table
from driftline.table.codec import digest
from driftline.table.crew import Crew, Member
from driftline.voyage.worlds import World

PAGE = "/campaign/{document_id}"

_MOST_TRIES = 50


class CampaignView(NamedTuple):
    """All that a role may know. A player has no `screen`, and their `cursor` and `seen` move with the party alone.

    An action that is sent with `seen` is bound to this view.
    """

    party: Party
    screen: Screen | None
    cursor: int
    seen: str


class CampaignService:
    """Every method may be called from any thread. The table's listeners hear of each role that has news."""

    def __init__(self, table: Table) -> None:
        self._table, self._store, self._storage = table, table.store, CampaignStorage(table.store)

    def create(self, campaign: Campaign) -> tuple[str, dict[str, str]]:
        """Gives its id, and a token for each role."""
        with self._store.database.writing():
            made = self._storage.create(campaign)
            roles = (*referee_seat(campaign.party), *campaign.party.players)
            return made, {role: self._store.tokens.issue(made, role) for role in roles}

    def headings(self) -> list[Heading]:
        return [heading for heading in self._store.documents.headings() if heading.kind == saving.KIND]

    def id_of(self, typed: str) -> str:
        """For the command line, which may list the campaigns."""
        known = [heading.id for heading in self.headings()]
        if typed.strip().lower() not in known:
            raise NotFoundError(f"There is no campaign {quote(typed)}. {suggestion(typed, known)}")
        return typed.strip().lower()

    def outline(self, campaign_id: str) -> saving.Outline:
        try:
            return saving.outline_of(self._storage.head(campaign_id).body)
        except (DamagedError, NotFoundError):
            return saving.DAMAGED

    def party(self, campaign_id: str) -> Party:
        return self._current(campaign_id).campaign.party

    def view(self, campaign_id: str, role: str) -> CampaignView:
        return _view(self._current(campaign_id), role)

    def cursor(self, campaign_id: str, role: str) -> int:
        return _view(self._storage.load(campaign_id), role).cursor

    def draft(self, campaign_id: str, role: str, cards: Mapping[str, Card]) -> tuple[CampaignDraft, str]:
        """For drawing a form: a draft that is never saved, and its `seen`."""
        saved = self._current(campaign_id)
        return acting.draft_for(saved.campaign, role, fresh_dice(), cards), _view(saved, role).seen

    def act(
        self,
        campaign_id: str,
        role: str,
        action_id: str,
        action: actions.Action,
        cards: Mapping[str, Card],
        seen: str = "",
        written: Setup | None = None,
    ) -> None:
        """It acts once under one id, and once from one view. A move is refused if another came after `seen`."""
        documents, meaning = self._store.documents, digest(action)
        keys = [f"id/{action_id}", *([f"seen/{seen}/{meaning}"] if seen else [])]

        def work(campaign: Campaign) -> Acted | None:
            earlier = [documents.receipt(campaign_id, role, key) for key in keys]
            if earlier[0] not in (None, meaning):
                raise StaleError(f"The id {quote(action_id)} was used for a different action.")
            if any(earlier) or action_id in campaign.screen.receipts.get(role, ()):
                return None
            moves = role == REFEREE and isinstance(action, actions.Move | actions.Undo)
            if seen and moves and seen.partition("-")[2] != acting.moment_of(campaign):
                raise StaleError("The campaign has moved on since this was shown. Look at it again.")
            if seen and campaign.party.career and careers.is_overtaken(campaign.party, action, seen):
                raise StaleError("The career has moved on since this was shown. Look at it again.")
            at_helm = role == REFEREE or campaign.party.career
            mission = mission_for(campaign.party, action, secrets.randbits(31)) if at_helm else None
            return acting.act(campaign, role, action, fresh_dice(), cards, mission or written)

        def add_receipts() -> None:
            for key in keys:
                documents.add_receipt(campaign_id, role, key, meaning)

        self._settle(campaign_id)
        self._change(campaign_id, work, add_receipts)

    def add_characters(
        self, campaign_id: str, role: str, found: Sequence[Character], hidden: bool = False
    ) -> tuple[list[str], list[str]]:
        """A player's are their own. Gives the names added, and warnings."""
        if hidden and role != REFEREE:
            raise IllegalError("Only the referee may do that.")
        player = "" if role == REFEREE else role
        return self._bring_in(
            campaign_id, role, lambda draft: add_characters(draft, found, player=player, hidden=hidden)
        )

    def add_ships(
        self, campaign_id: str, role: str, ships: Sequence[tuple[Card, Specification]], hidden: bool = False
    ) -> tuple[list[str], list[str]]:
        """Gives the names added, and warnings."""
        if role != REFEREE:
            raise IllegalError("Only the referee may do that.")
        return self._bring_in(campaign_id, role, lambda draft: add_ships(draft, ships, hidden=hidden))

    def _bring_in(
        self, campaign_id: str, role: str, bring: Callable[[CampaignDraft], tuple[list[str], list[str]]]
    ) -> tuple[list[str], list[str]]:
        names, warnings = list[str](), list[str]()

        def add(draft: CampaignDraft) -> None:
            names[:], warnings[:] = bring(draft)

        self._settle(campaign_id)
        self._change(campaign_id, lambda campaign: acting.amend(campaign, role, fresh_dice(), add))
        return names, warnings

    def add_worlds(self, campaign_id: str, found: Sequence[World], start: str = "") -> tuple[int, list[str]]:
        """The party is put on the `start`, if one is named. Gives how many worlds are new, and warnings."""
        warnings: list[str] = []

        def add(draft: CampaignDraft) -> None:
            warnings[:] = add_worlds(draft, found, systems())

        def work(campaign: Campaign) -> Acted:
            added = acting.amend(campaign, REFEREE, dice := fresh_dice(), add)
            return (
                acting.act(added.campaign, REFEREE, actions.Put(world=key_among(found, start)), dice)
                if start
                else added
            )

        self._settle(campaign_id)
        before, after = self._change(campaign_id, work)
        return len(after.party.worlds) - len(before.party.worlds), warnings

    def referee_link(self, campaign_id: str, *, replace: bool = False) -> str:
        """Another token for the referee. Since it opens every secret, the journal says so."""

        def announce(draft: CampaignDraft) -> None:
            draft.tell("The host made a new link for the referee.")

        self._change(campaign_id, lambda campaign: acting.amend(campaign, REFEREE, fresh_dice(), announce))
        return self._link(campaign_id, REFEREE, replace)

    def player_link(self, campaign_id: str, role: str, *, replace: bool = False) -> str:
        return self._link(campaign_id, pick(role, self.party(campaign_id).players, "player"), replace)

    def scene_ended(self, game_id: str) -> None:
        if owner := self._table.summary(game_id).owner:
            with suppress(NotFoundError):
                self._settle(owner)

    def _link(self, campaign_id: str, role: str, replace: bool) -> str:
        token = self._store.tokens.issue(campaign_id, role, replace=replace)
        self._tell(campaign_id, [role])
        return token

    def _current(self, campaign_id: str) -> SavedCampaign:
        """A disk that is full keeps the scene's result waiting, and the campaign can still be read and exported."""
        with suppress(StorageError):
            self._settle(campaign_id)
        return self._storage.load(campaign_id)

    def _settle(self, campaign_id: str) -> None:
        """Take in the scene if it has ended. Every use of a campaign begins so, and thus a crash can lose no result."""

        def ending(close: Callable[[Campaign, Any], Acted]) -> Callable[[Campaign], Acted | None]:
            def work(campaign: Campaign) -> Acted | None:
                if (scene := campaign.party.scene) is None or campaign.party.wanted:
                    return None
                with suppress(NotFoundError):
                    sitting = self._table.sitting(scene.game)
                    if (sitting.record.owner, sitting.record.kind) == (campaign_id, scene.kind):
                        return close(campaign, sitting.state) if sitting.record.over else None
                return acting.drop_scene(campaign, fresh_dice())

            return work

        try:
            self._change(campaign_id, ending(lambda campaign, state: acting.take_in(campaign, state, fresh_dice())))
        except (StorageError, NotFoundError, StaleError):
            raise
        except Exception as error:
            # It would fail again at every reading, and so lock the campaign for good.
            logging.getLogger("driftline").exception("The scene of campaign %s was not taken in.", campaign_id)
            cause = str(error) if isinstance(error, DriftlineError) else "Driftline has a fault, which is in its log."
            self._change(campaign_id, ending(lambda campaign, _: acting.drop_scene(campaign, fresh_dice(), cause)))

    def _change(
        self, campaign_id: str, work: Callable[[Campaign], Acted | None], also: Callable[[], None] = lambda: None
    ) -> tuple[Campaign, Campaign]:
        """Gives the campaign before and after. If another writer gets in first, the work is done again on theirs.

        Work that gives None leaves things as they are. What `also` writes is part of the same transaction.
        """
        for _ in range(_MOST_TRIES):
            saved = self._storage.load(campaign_id)
            before = saved.campaign
            if (acted := work(before)) is None:
                return before, before
            with self._store.database.writing():
                if self._storage.head(campaign_id).revision != saved.head.revision:
                    continue
                after = self._with_its_game(campaign_id, acted)
                for role in before.party.players.keys() - after.party.players.keys():
                    self._store.tokens.revoke(campaign_id, role)
                saved = self._storage.save(saved, after)
                also()
            self._storage.keep(saved)
            self._tell(
                campaign_id, [REFEREE, *(before.party.players if after.party.revision != before.party.revision else ())]
            )
            return before, after
        raise StaleError("Too many changes are arriving at once. Try again.")

    def _with_its_game(self, campaign_id: str, acted: Acted) -> Campaign:
        (campaign, opening), scene = acted, acted.campaign.party.scene
        if not (opening and scene):
            return campaign
        crews = {}
        if muster := opening.muster:
            members = {role: Member(campaign.party.players[role], held) for role, held in muster.stations.items()}
            crews[muster.seat] = Crew(members=members, commander=muster.commander)
        game = self._table.start(
            scene.kind,
            opening.setup,
            opening.players,
            title=scene.title,
            owner=campaign_id,
            roles=scene.seats,
            crews=crews,
        )
        return acting.staged(campaign, game.id)

    def _tell(self, campaign_id: str, roles: Sequence[str]) -> None:
        for listener in self._table.listeners:
            listener(campaign_id, roles)


def fresh_dice() -> Dice:
    return KeyedDice(new_secret())


def _view(saved: SavedCampaign, role: str) -> CampaignView:
    campaign, revision = saved.campaign, saved.head.revision
    if role == REFEREE:
        return CampaignView(campaign.party, campaign.screen, revision, f"{revision}-{acting.moment_of(campaign)}")
    return CampaignView(campaign.party, None, campaign.party.revision, str(campaign.party.revision))
