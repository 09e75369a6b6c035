"""Between two turns: steps that are done, and triggers that fire."""

from msgspec.structs import replace

from driftline.intercept.messages import reports
from driftline.intercept.referee import events
from driftline.intercept.referee.arrivals import bring_in
from driftline.intercept.referee.goals import deeds_of, given_up, goals_in_force
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.state import State
from driftline.intercept.rules.checking import story_of
from driftline.intercept.rules.deeds import BEGUN, Progress
from driftline.intercept.rules.scenario import Aim, Condition, Trigger
from driftline.intercept.rules.steps import Steps


def carry_on(play: Play, coming: int) -> None:
    """`coming` is the turn that is about to begin."""
    story = story_of(play.state.setup)
    if coming > 1:
        _mark_steps(play)
    # One trigger may set off another. Each fires once, so this ends.
    while (index := _next_due(play, coming)) is not None:
        play.update(story=replace(play.state.story, fired=(*play.state.story.fired, index)))
        _fire(play, story.triggers[index], coming)
    for side in play.state.sides:
        _tell_progress(play, side)


def _mark_steps(play: Play) -> None:
    state = play.state
    progress, done = dict(state.story.progress), dict.fromkeys(state.story.done)
    for key, side, rule in goals_in_force(state):
        if given_up(state, side):
            continue
        deeds = deeds_of(state, side)
        if isinstance(rule, Steps):
            made = progress[key] = rule.advanced(deeds)
            aims = [step.goal for step in rule.steps[: made.step]] + [rule.goal] * (made.step == len(rule.steps))
        else:
            aims = [rule.goal] * rule.met(deeds)
        done |= dict.fromkeys(aim.name for aim in aims if aim.name)
    play.update(story=replace(state.story, progress=progress, done=tuple(done)))


def _next_due(play: Play, coming: int) -> int | None:
    state, triggers = play.state, story_of(play.state.setup).triggers
    waiting = [index for index in range(len(triggers)) if index not in state.story.due]
    if met := {at: coming + triggers[at].delay for at in waiting if _holds(state, triggers[at].when, coming)}:
        play.update(story=replace(state.story, due=state.story.due | met))
    due = play.state.story.due
    return min((index for index in due if due[index] <= coming and index not in state.story.fired), default=None)


def _holds(state: State, when: Condition, coming: int) -> bool:
    ships, triggers = {ship.name: ship for ship in state.ships.values()}, story_of(state.setup).triggers
    tracked, hit, gone = (ships.get(name or "") for name in (when.tracked, when.hit, when.gone))
    trackers = [side for name, side in state.sides.items() if when.by in (None, name)]
    facts = [
        (when.turn, coming >= (when.turn or 0)),
        (when.done, when.done in state.story.done),
        (when.tracked, tracked and any(tracked.id in side.tracks for side in trackers)),
        (when.hit, hit and hit.id in state.blame),
        (when.gone, gone and not gone.in_play),
        (when.after, any(triggers[index].name == when.after for index in state.story.fired)),
    ]
    return all(true for asked, true in facts if asked)


def _fire(play: Play, trigger: Trigger, coming: int) -> None:
    setup = play.state.setup
    for message in trigger.messages:
        play.emit(events.MessageSent(message.to, message.text))
    arrivals = [ship for ship in trigger.ships if not given_up(play.state, ship.side)]
    if arrivals and coming <= setup.scenario.turns:
        bring_in(play, arrivals, setup)
    for side in dict.fromkeys(goal.side for goal in trigger.goals):
        play.emit(events.GoalsSet(side))
    woken = [side for side in trigger.wakes if side not in play.state.story.woken]
    play.update(story=replace(play.state.story, woken=(*play.state.story.woken, *woken)))


def _tell_progress(play: Play, side: str) -> None:
    state = play.state
    rules = [(key, rule) for key, owner, rule in goals_in_force(state) if owner == side]
    told = {key: _as_known(state, side, key, rule) for key, rule in rules if isinstance(rule, Steps)}
    play.update(story=replace(state.story, told=state.story.told | told))
    view = play.views[side]
    for index, (key, _) in enumerate(rules):
        if (made := told.get(key, BEGUN)) != view.progress_of(index):
            before = view.progress_of(index).step
            done = tuple(step.text() for step in view.goals[index].steps[before : made.step])
            play.emit(events.Progressed(side, reports.Progressed(index, made, done)))


def _as_known(state: State, side: str, key: str, rule: Steps) -> Progress:
    """It stops at a step that rests on the fate of a ship which the side cannot see."""
    for index in range(state.story.told.get(key, BEGUN).step, rule.made.step):
        if not _witnessed(state, side, rule.steps[index].goal):
            return Progress(index)
    return rule.made


def _witnessed(state: State, side: str, aim: Aim) -> bool:
    if aim.kind not in ("put-out", "protect"):
        return True
    ship, record = next(ship for ship in state.ships.values() if ship.name == aim.ship), state.sides[side]
    return ship.side == side or ship.id in record.tracks or ship.id in record.saw_go
