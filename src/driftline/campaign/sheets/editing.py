"""Editing any sheet. Two people may change different fields at once, and never the same one unawares."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from driftline.campaign.party import roster
from driftline.campaign.party.fleet import in_company
from driftline.campaign.sheets import characters, designs, ships, worlds
from driftline.campaign.sheets.fields import YES, Field, Typed, flag, money, note
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import MOST_ENTRIES, Character, JournalEntry, Vessel
from driftline.core.errors import IllegalError, MalformedError, StaleError, pick, quote
from driftline.core.game import REFEREE
from driftline.personal.calendar import format_moment, parse_date
from driftline.personal.limits import name_of

CAMPAIGN = "campaign"
SECRET = "secret"
# A ship's further sheets have its id and one of these.
DESIGN, STATIONS = "/design", "/stations"


class Sheet(NamedTuple):
    """The fields that one role may see and change, and what to do with those typed."""

    title: str
    fields: list[Field]
    save: Callable[[Typed], None]
    removable: bool = True


def sheet_for(draft: CampaignDraft, role: str, key: str) -> Sheet:
    """Only the referee's sheets have the secret notes."""
    sheet = _sheet(draft, role, key)
    if role != REFEREE:
        return sheet._replace(fields=[field for field in sheet.fields if field.players])
    if key in draft.party.players or key.endswith((DESIGN, STATIONS)) or _entry(draft, key):
        return sheet

    def save(typed: Typed) -> None:
        sheet.save(typed)
        notes = {**draft.screen.notes, key: typed.read(SECRET, note, secret.value)}
        draft.set_screen(notes={key: text for key, text in notes.items() if text})

    secret = Field(SECRET, "Secret notes, for the referee alone", draft.screen.notes.get(key, ""), "text")
    return sheet._replace(fields=[*sheet.fields, secret], save=save)


def _sheet(draft: CampaignDraft, role: str, key: str) -> Sheet:
    party, half, referee = draft.party, draft.half(is_hidden(key)), role == REFEREE
    if (one := half.characters.get(key)) and (referee or one.player == role):
        fields = characters.fields(party, half, one)
        return Sheet(one.name, fields, lambda typed: _save_character(draft, role, one, typed))
    if own := half.ships.get(key):
        fields = ships.fields(party, own, draft.cards)
        return Sheet(own.name, fields, lambda typed: _save_ship(draft, ships.edited(draft, own, typed)), referee)
    if referee and (ship := half.ships.get(key.removesuffix(DESIGN))):
        return _design_sheet(draft, ship)
    if referee and (ship := half.ships.get(key.removesuffix(STATIONS))):
        fields = ships.station_fields(draft, ship)
        return Sheet(f"The stations of {ship.name}", fields, partial(ships.man_stations, draft, ship), removable=False)
    if (entry := _entry(draft, key)) and (referee or entry.by == role):
        fields = [Field("text", "Text", entry.text, "text", players=True)]
        return Sheet("This journal entry", fields, lambda typed: _save_entry(draft, entry, typed))
    if key in party.players and role in (REFEREE, key):
        fields = [
            Field("name", "Name", party.players[key], players=True),
            Field("real_dice", "Type in my own real dice", YES * (key in party.real_dice), "flag", players=True),
        ]
        return Sheet(party.players[key], fields, lambda typed: _save_player(draft, key, typed), removable=referee)
    if key in party.worlds and referee:
        return Sheet(party.worlds[key].label, worlds.fields(party, key), lambda typed: worlds.edit(draft, key, typed))
    if key == CAMPAIGN and referee:
        return Sheet(party.title, _campaign_fields(draft), lambda typed: _save_campaign(draft, typed), removable=False)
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
    sheet.save(Typed(sheet.fields, action.values))


def _known(fields: Iterable[Field], keys: Iterable[str]) -> dict[str, Field]:
    by_key = {field.key: field for field in fields}
    for key in keys:
        if pick(key, by_key, "field") != key:
            raise MalformedError(f"Write the field {quote(key)} as {quote(pick(key, by_key, 'field'))}.")
    return by_key


def new_character_fields(draft: CampaignDraft, role: str, hidden: bool) -> tuple[Character, list[Field]]:
    party = draft.party
    one = characters.blank(party, "" if role == REFEREE else role, "" if hidden else roster.home_ship(party))
    return one, [
        field for field in characters.fields(party, draft.half(hidden), one) if field.players or role == REFEREE
    ]


def add_character(draft: CampaignDraft, role: str, action: actions.AddCharacter) -> None:
    if role != REFEREE and (action.hidden or action.count > 1):
        raise IllegalError("Only the referee may do that.")
    blank, fields = new_character_fields(draft, role, action.hidden)
    _known(fields, action.values)
    for _ in range(action.count):
        one = characters.edited(draft, blank, Typed(fields, action.values), by_player=role != REFEREE)
        joined = roster.enlist(draft, one, action.hidden, numbered=action.count > 1)
        if one.stations:
            roster.take_stations(draft, blank, joined, role)


def _save_character(draft: CampaignDraft, role: str, one: Character, typed: Typed) -> None:
    after = characters.edited(draft, one, typed, by_player=role != REFEREE)
    if after.body != one.body:
        roster.check_off_stage(draft, one.id, one.name)
    roster.take_stations(draft, one, draft.put(after), role)
    if role == REFEREE and after.body != one.body:
        _log_override(draft, one.id, after.name)


def _design_sheet(draft: CampaignDraft, ship: Vessel) -> Sheet:
    def save(typed: Typed) -> None:
        _save_ship(draft, designs.edited(draft.rules, ship, typed))

    return Sheet(f"The design of {ship.name}", designs.fields(ship.card.design), save, removable=False)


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


def _save_player(draft: CampaignDraft, role: str, typed: Typed) -> None:
    party = draft.party
    name = typed.read("name", lambda text: roster.player_name(party, text, role), party.players[role])
    draft.set(players={**party.players, role: name})
    roster.set_real_dice(draft, role, typed.read("real_dice", flag, role in party.real_dice))


def _campaign_fields(draft: CampaignDraft) -> list[Field]:
    party = draft.party
    fields = [
        Field("title", "Title", party.title),
        Field("credits", "The party's credits", str(party.credits), "short"),
        Field("gain", "Add, or with − take", "", "short", hint="-500"),
        Field("date", "Date", format_moment(party.now), "short", hint="001-1105 14:30"),
        Field(
            "real_dice",
            "Type in real dice for the party's rolls that no player types",
            YES * draft.screen.real_dice,
            "flag",
        ),
    ]
    if len(company := in_company(party)) > 1:
        fields.append(Field("flagship", "Flagship", company[0].id, "choice", [(it.id, it.name) for it in company]))
    if party.system == "classic":
        fields.append(Field("errata", "First blood is each fight's first wound", YES * party.errata, "flag"))
        fields.append(Field("doubles", "Doubles on a hit have a special effect", YES * party.doubles, "flag"))
    return fields


def _save_campaign(draft: CampaignDraft, typed: Typed) -> None:
    party = draft.party
    draft.set(
        title=typed.read("title", name_of, party.title),
        credits=typed.read("credits", money, party.credits) + typed.read("gain", money, 0),
        now=typed.read("date", parse_date, party.now),
        flagship=typed.read("flagship", str, party.flagship),
        errata=typed.read("errata", flag, party.errata),
        doubles=typed.read("doubles", flag, party.doubles),
    )
    draft.set_screen(real_dice=typed.read("real_dice", flag, draft.screen.real_dice))
    if change := draft.party.credits - party.credits:
        draft.tell(f"The party {'gains' if change > 0 else 'spends'} Cr{abs(change):,}.")
    if draft.party.now != party.now:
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


def _save_entry(draft: CampaignDraft, entry: JournalEntry, typed: Typed) -> None:
    after, hidden = replace(entry, text=typed.read("text", _written, entry.text)), is_hidden(entry.id)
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
        draft.set(worlds=roster.without(party.worlds, key), systems=roster.without(party.systems, key))
        draft.set_screen(notes=roster.without(draft.screen.notes, key))
        worlds.refit_places(draft, party)
    else:
        roster.remove(draft, key)
