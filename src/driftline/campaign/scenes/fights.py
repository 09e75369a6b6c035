"""A personal fight: set up from the campaign's characters, whose wounds then come back."""

from collections.abc import Sequence
from itertools import zip_longest

from driftline.campaign.clock.passing import spend
from driftline.campaign.party import ledger, places
from driftline.campaign.party.crews import weapon_skill
from driftline.campaign.party.health import care_tl, is_dying, is_hurt, state_of
from driftline.campaign.party.roster import AVERAGE_UPP, ONLOOKERS, add_gang, enlist, home_ship, referee_seat
from driftline.campaign.party.strangers import introduce
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft, Opening, is_hidden
from driftline.campaign.state.model import MOST_CHARACTERS, Character, SceneInPlay
from driftline.core.errors import IllegalError
from driftline.core.game import REFEREE
from driftline.personal.calendar import format_span
from driftline.personal.classic.stats import format_stats
from driftline.personal.classic.wounds import Wounds
from driftline.personal.fight.game import State, outcome
from driftline.personal.fight.people import MOST_PEOPLE, Person
from driftline.personal.fight.setup import MOST_SEATS, Recruit, Setup, opening_scene
from driftline.personal.limits import MOST_TRAIT

_AIRLOCK_METRES = 8
_OUR_SIDE = "The party"


def open_fight(draft: CampaignDraft, action: actions.Fight) -> None:
    living = [key for key, one in draft.party.characters.items() if not one.body.dead]
    ours = [draft.character(key) for key in dict.fromkeys(living if action.party is None else action.party)]
    theirs = [draft.character(key) for key in dict.fromkeys(action.foes)]
    if not ours:
        raise IllegalError("A fight needs someone from the party.")
    if misplaced := [one for one in ours if is_hidden(one.id)] + [one for one in theirs if not is_hidden(one.id)]:
        raise IllegalError(f"{misplaced[0].name} is on the other side of the screen.")
    everyone = [*ours, *theirs, *add_gang(draft, action.gang)]
    everyone += introduce(draft, action.strangers) if action.strangers else []
    _open(draft, f"Fight {places.whereabouts(draft.party)}", everyone, action.metres, action.play)


def open_boarding(draft: CampaignDraft, aboard: Sequence[Character]) -> None:
    """Of more than a fight holds, the sides send people by turns, and players' characters go first."""
    sides = [
        sorted((one for one in aboard if is_hidden(one.id) == hidden), key=lambda one: not one.player)
        for hidden in (False, True)
    ]
    sent = [one.id for pair in zip_longest(*sides) for one in pair if one][:MOST_PEOPLE]
    _open(draft, "Boarding action", [one for one in aboard if one.id in sent], _AIRLOCK_METRES, play=False)


def _open(draft: CampaignDraft, title: str, everyone: Sequence[Character], metres: float, play: bool) -> None:
    party = draft.party
    # Two seats are kept for the referee and the onlookers. The referee plays for anyone beyond the rest.
    playing = list(dict.fromkeys(one.player for one in everyone if one.player))[: MOST_SEATS - 2]
    seats = {role: name if role in playing else ONLOOKERS for role, name in party.players.items()}
    cast = {f"c{number}": one for number, one in enumerate(everyone, 1)}

    def recruit(key: str, one: Character) -> Recruit:
        hidden = is_hidden(one.id)
        return Recruit(
            id=key,
            name=one.name,
            side="Opposition" if hidden else _OUR_SIDE,
            seat=seats[one.player] if one.player in playing else REFEREE if one.player or (hidden and play) else "",
            combat=one.traits.combat,
            starships=one.traits.starships,
            worlds=one.traits.worlds,
            skill=min(weapon_skill(draft.rules, one), MOST_TRAIT),
            weapon_skills={it: min(weapon_skill(draft.rules, one, it), MOST_TRAIT) for it in one.weapons[1:]},
            body=one.body,
            weapons=one.weapons,
            armor=one.armor,
            natural=one.natural,
        )

    setup = Setup(
        rules=draft.rules.people,
        system=party.system,
        people=tuple(recruit(key, one) for key, one in cast.items()),
        seats=tuple(dict.fromkeys(seats.values())),
        referee=party.career is None,
        best_care=care_tl(party) if party.career else None,
        metres=metres,
        started=party.now,
        errata=party.errata,
        doubles=party.doubles,
        modifiers=draft.screen.modifiers,
        real_dice=(*[REFEREE] * draft.screen.real_dice, *(seats[role] for role in playing if role in party.real_dice)),
    )
    players = dict.fromkeys(opening_scene(setup).terms.seats, "human")
    ours = tuple(one.id for one in everyone if not is_hidden(one.id))
    draft.set(scene=SceneInPlay(kind="fight", title=title, cast=ours, seats=referee_seat(party) | seats))
    draft.set_screen(cast={key: one.id for key, one in cast.items()})
    draft.opening = Opening(setup, players)


def close_fight(draft: CampaignDraft, scene: SceneInPlay, state: State) -> None:
    result = outcome(state)
    assert result
    bodies = {key: result.bodies[name] for name, key in draft.screen.cast.items() if name in result.bodies}
    changed = [key for key, body in bodies.items() if state_of(body) != state_of(draft.character(key).body)]
    for key, body in bodies.items():
        one = draft.character(key)
        # The referee's pencil may have changed the full stats, which the sheet takes from the UPP.
        draft.put(one, body=body, upp=format_stats(body.full) + one.upp[3:] if isinstance(body, Wounds) else one.upp)
    newcomers = [person for name, person in state.scene.people.items() if name not in draft.screen.cast]
    newcomers = [person for person in newcomers if not person.is_object]
    kept = list(filter(None, (_keep(draft, scene, person) for person in newcomers)))
    draft.set(scene=None, halt="")
    ledger.post(draft, -round(result.spent), "other", f"Spent during {scene.title}")
    draft.set_screen(cast={}, modifiers=result.modifiers)
    spend(draft, result.seconds, spared={*bodies, *kept})
    winner = f" {result.winner} wins." if result.winner else ""
    draft.tell(f"{scene.title}, {format_span(result.seconds)}.{winner}", game=scene.game)
    for one in map(draft.character, [*changed, *(key for key in kept if is_hurt(draft.character(key).body))]):
        draft.tell(f"{one.name} is {'' if one.body.dead else 'at '}{state_of(one.body)}.", hidden=is_hidden(one.id))
        if is_dying(one.body) and not is_hidden(one.id):
            draft.halt(f"{one.name} is dying.")


def party_won(state: State) -> bool | None:
    """By who is left standing. None is for both sides, or neither."""
    standing = state.scene.sides_standing()
    return standing[0] == _OUR_SIDE if len(standing) == 1 else None


def _keep(draft: CampaignDraft, scene: SceneInPlay, person: Person) -> str | None:
    """Someone added inside the fight joins the party if they fought for it, and otherwise goes behind the screen."""
    hidden, body = person.side != _OUR_SIDE, person.body
    if len(draft.half(hidden).characters) >= MOST_CHARACTERS:
        return None
    players = (role for role in draft.party.players if scene.seats.get(role) == person.seat != ONLOOKERS)
    one = Character(
        id="",
        name=person.name,
        body=body,
        player="" if hidden else next(players, ""),
        traits=person.traits,
        upp=format_stats(body.full) + AVERAGE_UPP[3:] if isinstance(body, Wounds) else "",
        skills={"Combat": person.skill} if isinstance(body, Wounds) else {},
        weapons=person.weapons,
        armor=person.armor,
        natural=person.natural,
        ship="" if hidden else home_ship(draft.party),
    )
    return enlist(draft, one, hidden).id
