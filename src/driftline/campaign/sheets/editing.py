"""Editing any sheet. Two people may change different fields at once, and never the same one unawares."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from driftline.campaign.commerce.terms import shift_dates
from driftline.campaign.party import ledger, roster
from driftline.campaign.party.fleet import in_company
from driftline.campaign.sheets import business, characters, designs, ships, worlds
from driftline.campaign.sheets.changes import (
    Changes,
    among,
    changes_to,
    money,
    name_field,
    note,
    note_field,
)
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import MOST_ENTRIES, Character, JournalEntry, Vessel
from driftline.core.errors import IllegalError, MalformedError, StaleError, pick, quote
from driftline.core.forms import Field, Form, field_for
from driftline.core.game import REFEREE
from driftline.core.mappings import without
from driftline.core.words import in_credits
from driftline.personal.calendar import format_moment, parse_date
from driftline.personal.limits import words

CAMPAIGN = "campaign"
BUSINESS, PORT = "business", "port"
SECRET = "secret"
# A ship's further sheets have its id and one of these.
DESIGN, STATIONS = "/design", "/stations"
# All else on the sheet of a career's character comes of play.
_UNEARNED = ("name", "stations", "gear", "species", "notes")


class Sheet(NamedTuple):
    """The fields that one role may see and change, and what to do with those typed."""

    title: str
    fields: Form
    save: Callable[[Changes], None]
    removable: bool = True


def sheet_for(draft: CampaignDraft, role: str, key: str) -> Sheet:
    """Only the referee's sheets have the secret notes."""
    sheet = _sheet(draft, role, key)
    if (
        role != REFEREE
        or key in (*draft.party.players, BUSINESS, PORT)
        or key.endswith((DESIGN, STATIONS))
        or _entry(draft, key)
    ):
        return sheet

    def save(changes: Changes) -> None:
        sheet.save(changes)
        notes = {**draft.screen.notes, key: changes.get(SECRET, secret.value)}
        draft.set_screen(notes={key: text for key, text in notes.items() if text})

    secret = note_field("Secret notes, for the referee alone", draft.screen.notes.get(key, ""))
    return sheet._replace(fields=sheet.fields | {SECRET: secret}, save=save)


def _sheet(draft: CampaignDraft, role: str, key: str) -> Sheet:
    party, half, referee = draft.party, draft.half(is_hidden(key)), role == REFEREE
    if (one := half.characters.get(key)) and (referee or one.player == role):
        fields = characters.fields(party, half, one, referee)
        fields = {name: field for name, field in fields.items() if not party.career or name in _UNEARNED}
        return Sheet(one.name, fields, lambda changes: _save_character(draft, role, one, changes), not party.career)
    if own := half.ships.get(key):
        fields = ships.fields(party, own, draft.cards, referee)
        return Sheet(own.name, fields, lambda changes: _save_ship(draft, ships.edited(draft, own, changes)), referee)
    if referee and (ship := half.ships.get(key.removesuffix(DESIGN))):
        return _design_sheet(draft, ship)
    if referee and (ship := half.ships.get(key.removesuffix(STATIONS))):
        fields = ships.station_fields(draft, ship)
        return Sheet(f"The stations of {ship.name}", fields, partial(ships.man_stations, draft, ship), removable=False)
    if (entry := _entry(draft, key)) and (referee or entry.by == role):
        fields = {"text": Field("Text", kind="text", value=entry.text, parse=_written)}
        return Sheet("This journal entry", fields, lambda changes: _save_entry(draft, entry, changes))
    if key in party.players and role in (REFEREE, key):
        fields = {
            "name": name_field(party.players[key])._replace(parse=lambda text: roster.player_name(party, text, key)),
            "real_dice": field_for("Type in my own real dice", key in party.real_dice),
        }
        fields = {"name": fields["name"]} if party.career else fields
        return Sheet(party.players[key], fields, lambda changes: _save_player(draft, key, changes), removable=referee)
    if key in party.worlds and referee:
        return Sheet(
            party.worlds[key].label, worlds.fields(party, key), lambda changes: worlds.edit(draft, key, changes)
        )
    if key == CAMPAIGN and referee:
        return Sheet(
            party.title, _campaign_fields(draft), lambda changes: _save_campaign(draft, changes), removable=False
        )
    if key == BUSINESS and referee:
        return Sheet("Terms of business", business.terms_fields(party), partial(business.save_terms, draft), False)
    if key == PORT and referee:
        return Sheet("Today's prices", business.port_fields(party), partial(business.save_port, draft), False)
    raise IllegalError("You have no sheet for that. It may have been removed.")


def edit(draft: CampaignDraft, role: str, action: actions.Edit) -> None:
    sheet = sheet_for(draft, role, action.target)
    fields = _known(sheet.fields, action.values)
    for key, value in action.values.items():
        if key not in action.was:
            raise MalformedError(f"Give the value that {quote(key)} had, under 'was'.")
        if fields[key].value not in (action.was[key], value):
            labels = dict(fields[key].choices)
            now = ",".join(labels.get(part, part) for part in fields[key].value.split(","))
            raise StaleError(f"{fields[key].label}: this changed to {quote(now)} while you were editing.")
    sheet.save(changes_to(fields, action.values))


def _known(form: Form, keys: Iterable[str]) -> Form:
    for key in keys:
        if pick(key, form, "field") != key:
            raise MalformedError(f"Write the field {quote(key)} as {quote(pick(key, form, 'field'))}.")
    return form


def new_character_fields(draft: CampaignDraft, role: str, hidden: bool) -> tuple[Character, Form]:
    party = draft.party
    one = characters.blank(party, "" if role == REFEREE else role, "" if hidden else roster.home_ship(party))
    return one, characters.fields(party, draft.half(hidden), one, role == REFEREE)


def add_character(draft: CampaignDraft, role: str, action: actions.AddCharacter) -> None:
    if role != REFEREE and (action.hidden or action.count > 1):
        raise IllegalError("Only the referee may do that.")
    blank, fields = new_character_fields(draft, role, action.hidden)
    _known(fields, action.values)
    for _ in range(action.count):
        one = characters.edited(draft, blank, changes_to(fields, action.values), by_player=role != REFEREE)
        joined = roster.enlist(draft, one, action.hidden, numbered=action.count > 1)
        if one.stations:
            roster.take_stations(draft, blank, joined, role)


def _save_character(draft: CampaignDraft, role: str, one: Character, changes: Changes) -> None:
    after = characters.edited(draft, one, changes, by_player=role != REFEREE)
    if after.body != one.body:
        roster.check_off_stage(draft, one.id, one.name)
    roster.take_stations(draft, one, draft.put(after), role)
    if role == REFEREE and after.body != one.body:
        _log_override(draft, one.id, after.name)


def _design_sheet(draft: CampaignDraft, ship: Vessel) -> Sheet:
    def save(changes: Changes) -> None:
        _save_ship(draft, designs.edited(draft.rules, ship, changes))

    return Sheet(f"The card of {ship.name}", designs.fields(draft.rules, ship.card.design), save, removable=False)


def refit(draft: CampaignDraft, action: actions.Refit) -> None:
    _save_ship(draft, designs.refit(draft.rules, draft.ship(action.target), action))


def _save_ship(draft: CampaignDraft, after: Vessel) -> None:
    ship = draft.ship(after.id)
    changed = (after.card, after.condition) != (ship.card, ship.condition)
    if changed or after.left_at != ship.left_at:
        roster.check_off_stage(draft, ship.id, ship.name)
    draft.put_ship(after)
    if changed:
        _log_override(draft, ship.id, after.name, "condition" if after.card.design == ship.card.design else "design")


def _log_override(draft: CampaignDraft, key: str, name: str, what: str = "condition") -> None:
    draft.tell(f"The referee changes the {what} of {name}.", hidden=is_hidden(key))


def _save_player(draft: CampaignDraft, role: str, changes: Changes) -> None:
    party = draft.party
    draft.set(players={**party.players, role: changes.get("name", party.players[role])})
    roster.set_real_dice(draft, role, changes.get("real_dice", role in party.real_dice))


def _campaign_fields(draft: CampaignDraft) -> Form:
    party = draft.party
    form = {
        "title": name_field(party.title, "Title"),
        "credits": Field("The party's credits", value=str(party.credits), parse=money),
        "gain": Field("Add, or with − take", parse=money, hint="-500"),
        "why": Field("For", parse=lambda text: words(text, "It"), hint="For the ledger"),
        "date": Field("Date", value=format_moment(party.now), parse=parse_date, hint="001-1105 14:30"),
        "real_dice": field_for("Type in real dice for the party's rolls that no player types", draft.screen.real_dice),
    }
    if len(company := in_company(party)) > 1:
        ships = tuple((it.id, it.name) for it in company)
        form["flagship"] = Field("Flagship", kind="choice", required=True, value=company[0].id, choices=ships)
    if party.system == "classic":
        form["errata"] = field_for("First blood is each fight's first wound", party.errata)
        form["doubles"] = field_for("Doubles on a hit have a special effect", party.doubles)
    return form


def _save_campaign(draft: CampaignDraft, changes: Changes) -> None:
    party = draft.party
    draft.set(now=changes.get("date", party.now), **among(changes, "title", "flagship", "errata", "doubles"))
    draft.set_screen(**among(changes, "real_dice"))
    if change := changes.get("credits", party.credits) + changes.get("gain", 0) - party.credits:
        ledger.post(draft, change, "referee", changes.get("why") or "By the referee")
        draft.tell(f"The party {'gains' if change > 0 else 'spends'} {in_credits(abs(change))}.")
    if draft.party.now != party.now:
        shift_dates(draft, draft.party.now - party.now)
        draft.tell(f"The referee sets the date, which was {format_moment(party.now)}. No timer has run.")


def _entry(draft: CampaignDraft, key: str) -> JournalEntry | None:
    return next((entry for entry in draft.half(is_hidden(key)).journal if entry.id == key), None)


def _written(text: str) -> str:
    if not (kept := note(text)):
        raise MalformedError("A journal entry cannot be empty.")
    return kept


def write(draft: CampaignDraft, role: str, action: actions.Write) -> None:
    if action.hidden and role != REFEREE:
        raise IllegalError("Only the referee may write in secret.")
    journal = draft.half(action.hidden).journal
    if len(journal) >= MOST_ENTRIES and sum(bool(entry.by) for entry in journal) >= MOST_ENTRIES:
        raise IllegalError(f"A journal holds at most {MOST_ENTRIES:,} written entries.")
    draft.tell(_written(action.text), hidden=action.hidden, by=role)


def _save_entry(draft: CampaignDraft, entry: JournalEntry, changes: Changes) -> None:
    after, hidden = replace(entry, text=changes.get("text", entry.text)), is_hidden(entry.id)
    draft.set_half(hidden, journal=tuple(after if each is entry else each for each in draft.half(hidden).journal))


def remove(draft: CampaignDraft, role: str, key: str) -> None:
    party, hidden = draft.party, is_hidden(key)
    if not (sheet := _sheet(draft, role, key)).removable:
        raise IllegalError(f"You cannot remove {sheet.title}.")
    if _entry(draft, key):
        draft.set_half(hidden, journal=tuple(entry for entry in draft.half(hidden).journal if entry.id != key))
    elif key in party.players:
        roster.remove_player(draft, key)
    elif key in party.worlds:
        draft.set(worlds=without(party.worlds, key), systems=without(party.systems, key))
        draft.set_screen(notes=without(draft.screen.notes, key))
        worlds.refit_places(draft, party)
    else:
        roster.remove(draft, key)
