"""Calling for a roll, offering one, and rolling it. An open call holds nothing else up."""

from typing import assert_never

from msgspec.structs import replace

from driftline.campaign.clock.passing import advance
from driftline.campaign.clock.waiting import LONGEST_ADVANCE
from driftline.campaign.party import called, goals, ledger
from driftline.campaign.state import actions
from driftline.campaign.state.calls import MOST_CALLS, Call, Result, Trial
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import Character
from driftline.core.dice import TypedFaces, check_faces
from driftline.core.errors import IllegalError, StaleError, naming
from driftline.core.game import REFEREE
from driftline.core.mappings import without
from driftline.personal.limits import name_of, words
from driftline.personal.micro import tasks

_TRIES_KEPT = 8


def move(draft: CampaignDraft, by: str, action: actions.Rolling) -> str:
    """Gives the words for taking it back."""
    match action:
        case actions.CallRoll():
            return _in_secret(draft, action) if action.secret else call(draft, action)
        case actions.Throw():
            return _throw(draft, by, action)
        case actions.Pay():
            return _pay(draft, by, action)
        case actions.CallOff():
            return _call_off(draft, _open_call(draft, action.call))
        case actions.ReachGoal():
            return goals.reach(draft, by, action)
        case _:
            assert_never(action)


def checked(draft: CampaignDraft, trial: Trial, keys: tuple[str, ...] | None) -> tuple[Trial, list[Character]]:
    """The trial in tidy words, and those who are asked for it."""
    trial = replace(trial, what=words(trial.what, "The task") or name_of("", "The task"))
    called.interval_of(trial)
    who = called.usually_asked(draft.party) if keys is None else [draft.character(key) for key in dict.fromkeys(keys)]
    if not who:
        raise IllegalError("Choose someone who is in a state to roll.")
    for one in who:
        task = called.task_for(draft.party, trial, one)
        if called.is_repeated(trial):
            with naming(one.name):
                tasks.check_possible(task)
    return trial, who


def call(draft: CampaignDraft, action: actions.CallRoll) -> str:
    trial, who = checked(draft, action.trial, action.who)
    if hidden := [one for one in who if is_hidden(one.id)]:
        raise IllegalError(f"{hidden[0].name} is behind the screen, and can roll only in secret.")
    if action.offer:
        _offer(draft, action.offer)
    kept = {key: it for key, it in draft.party.calls.items() if it.until is None and key != action.offer}
    if sum(not it.offered for it in kept.values()) >= MOST_CALLS:
        raise IllegalError(f"{MOST_CALLS} rolls are open already. Roll or call off some of them first.")
    draft.set(calls=kept, halt="")
    _put(draft, Call(id=draft.new_id("call", False), trial=trial, who=tuple(one.id for one in who)))
    return f"the call for “{trial.what}”"


def _in_secret(draft: CampaignDraft, action: actions.CallRoll) -> str:
    """The players would see the clock or the credits move, so neither does. An offer stays as it was, too."""
    trial, who = checked(draft, action.trial, action.who)
    for one in who:
        result = _tried(draft, trial, one, None, ())
        draft.tell(f"In secret: {_line(draft, trial, one, result)}", result.workings, hidden=True)
    return f"the secret roll for “{trial.what}”"


def offer(draft: CampaignDraft, role: str, action: actions.OfferRoll) -> None:
    """A player has one offer out at a time, and a new one replaces it."""
    _check_plays(one := draft.character(action.character), role)
    trial, _ = checked(draft, action.trial, (one.id,))
    theirs = [key for key, it in draft.party.calls.items() if it.offered and _offerer(draft, it) in (role, None)]
    draft.set(calls=without(draft.party.calls, *theirs))
    _put(draft, Call(id=draft.new_id("call", False), trial=trial, who=(one.id,), offered=True))


def decline(draft: CampaignDraft, role: str, key: str) -> None:
    offered = _offer(draft, key)
    if role == REFEREE:
        draft.tell(f"The referee declines a roll for “{offered.trial.what}”.")
    elif _offerer(draft, offered) != role:
        raise IllegalError("That offer is someone else's.")
    draft.set(calls=without(draft.party.calls, key))


def _offerer(draft: CampaignDraft, offered: Call) -> str | None:
    return next((one.player for one in map(draft.party.characters.get, offered.who) if one), None)


def _offer(draft: CampaignDraft, key: str) -> Call:
    if not ((found := draft.party.calls.get(key)) and found.offered):
        raise StaleError("That offer has been answered, changed or withdrawn.")
    return found


def _open_call(draft: CampaignDraft, key: str) -> Call:
    if not (found := draft.party.calls.get(key)) or found.until is not None:
        raise StaleError("That roll is no longer wanted.")
    if found.offered:
        raise IllegalError("The referee has not accepted that roll yet.")
    return found


def _check_plays(one: Character, role: str) -> None:
    if role and one.player != role:
        raise IllegalError(f"{one.name} is not your character.")


def _turn_of(draft: CampaignDraft, by: str, action: actions.Throw | actions.Pay) -> tuple[Call, Character]:
    asked, one = _open_call(draft, action.call), draft.character(action.character)
    _check_plays(one, by)
    if one not in called.awaited(draft.party, asked):
        raise StaleError(f"{one.name} {'has rolled already' if one.id in asked.results else 'has no roll to make'}.")
    return asked, one


def _tried(
    draft: CampaignDraft, trial: Trial, one: Character, earlier: Result | None, faces: tuple[int, ...]
) -> Result:
    """Real dice are one try. The table's go on until a repeated task works."""
    task, repeated = called.task_for(draft.party, trial, one), called.is_repeated(trial)
    roll = draft.roll("task", f"the table, for {one.id}")
    if faces:
        check_faces(faces, 2)
        tries = [tasks.judge(task, TypedFaces(faces))]
    else:
        tries = tasks.repeat(task, roll) if repeated else [tasks.attempt(task, roll)]
    grade, workings = tries[-1].grade, (*(earlier.workings if earlier else ()), *(it.working for it in tries))
    return Result(
        tries=len(tries) + (earlier.tries if earlier else 0),
        workings=workings[-_TRIES_KEPT:],
        grade=grade,
        settled=not grade.price if grade else not repeated,
    )


def _throw(draft: CampaignDraft, by: str, action: actions.Throw) -> str:
    asked, one = _turn_of(draft, by, action)
    if (earlier := asked.results.get(one.id)) and earlier.grade:
        raise StaleError(f"{one.name} has rolled already.")
    _record(draft, asked, one, _tried(draft, asked.trial, one, earlier, action.faces))
    return f"the roll of {one.name}"


def _pay(draft: CampaignDraft, by: str, action: actions.Pay) -> str:
    asked, one = _turn_of(draft, by, action)
    if not ((result := asked.results.get(one.id)) and result.grade):
        raise IllegalError(f"{one.name} has nothing to pay for yet.")
    if action.pay:
        ledger.buy(draft, result.grade.price, "other", f"{asked.trial.what} ({result.grade.name})")
    _record(draft, asked, one, replace(result, settled=True, refused=not action.pay))
    return f"the {'payment' if action.pay else 'refusal'} of {one.name}"


def _line(draft: CampaignDraft, trial: Trial, one: Character, result: Result) -> str:
    return f"{one.name} tries “{trial.what}” ({called.terms(draft.party, trial)}). {called.verdict(trial, result)}."


def _record(draft: CampaignDraft, asked: Call, one: Character, result: Result) -> None:
    _put(draft, asked := replace(asked, results=asked.results | {one.id: result}))
    if result.settled:
        draft.tell(_line(draft, asked.trial, one, result), result.workings)
    if not called.awaited(draft.party, asked):
        _finish(draft, asked)


def _call_off(draft: CampaignDraft, asked: Call) -> str:
    """What has been rolled stands, and takes its time. A price that is not paid by now is refused."""
    results = dict(asked.results)
    for key, result in asked.results.items():
        if not result.settled:
            results[key] = replace(result, settled=True, refused=result.grade is not None)
            if one := draft.party.characters.get(key):
                draft.tell(_line(draft, asked.trial, one, results[key]), result.workings)
    if results:
        _finish(draft, replace(asked, results=results))
    else:
        draft.set(calls=without(draft.party.calls, asked.id))
    return f"the calling off of “{asked.trial.what}”"


def _finish(draft: CampaignDraft, asked: Call) -> None:
    """The time passes as any wait does, so a player's roll never runs the clock past a decision."""
    seconds = called.seconds_of(asked)
    _put(draft, replace(asked, until=draft.party.now + seconds))
    if seconds:
        advance(draft, min(seconds, LONGEST_ADVANCE))


def _put(draft: CampaignDraft, asked: Call) -> None:
    draft.set(calls=draft.party.calls | {asked.id: asked})
