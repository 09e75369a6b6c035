"""Leaks to plant, each the kind of slip that a change to the referee might make. The checks must find every one.

Run as a module, it is `driftline` with the leak that the variable LEAK names.
"""

import os
from collections import Counter

import pytest
from msgspec.structs import replace

from driftline.cli.main import main
from driftline.core import dice
from driftline.core.errors import IllegalError
from driftline.core.working import Modifier
from driftline.intercept.messages import reports
from driftline.intercept.referee import agenda, arrivals, disclosure, events, flight, play, scanning, story, tracking
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.story import Story
from driftline.table import sitting, table
from driftline.web import streams

IN_THE_REFEREE, IN_THE_SERVER = {}, {}


def leak(family):
    return lambda plant: family.setdefault(plant.__name__, plant)


def wrap(patch, owner, name, wrapper):
    """`wrapper` gets the real function, then its arguments."""
    real = getattr(owner, name)
    patch.setattr(owner, name, lambda *arguments, **keywords: wrapper(real, *arguments, **keywords))


def retell(patch, event_type, kind, change):
    """Alter the reports of one kind that an event gives."""
    real = disclosure.TELLERS[event_type]

    def teller(state, event):
        return [(seat, change(state, event, it) if isinstance(it, kind) else it) for seat, it in real(state, event)]

    patch.setitem(disclosure.TELLERS, event_type, teller)


@leak(IN_THE_REFEREE)
def a_prompt_counter_for_the_whole_game(patch):
    def ask(real, desk, job, step, kind, *rest, **facts):
        last = max(view.prompts for view in desk.views.values())
        return real(desk, job, step, lambda number, **fields: kind(number=last + 1, **fields), *rest, **facts)

    wrap(patch, play.Play, "ask", ask)


@leak(IN_THE_REFEREE)
def a_scan_one_square_too_wide(patch):
    def wider(real, *scan):
        area = real(*scan)
        return Bounds(area.west, area.south, area.east + 1, area.north)

    wrap(patch, scanning, "bounds", wider)


@leak(IN_THE_REFEREE)
def a_scan_that_sees_through_planets(patch):
    wrap(patch, scanning, "can_see", lambda real, rules, space, *ends: real(rules, replace(space, bodies=()), *ends))


@leak(IN_THE_REFEREE)
def a_signal_one_too_strong(patch):
    def signals(real, state, ship, scan, strength):
        return real(state, ship, scan, (*strength, Modifier("leak", 1)))

    wrap(patch, scanning, "signals", signals)


@leak(IN_THE_REFEREE)
def a_scan_that_debris_does_not_dim(patch):
    patch.setattr(scanning, "dimming", lambda *_: 0)


@leak(IN_THE_REFEREE)
def refuelling_that_shows_on_a_track(patch):
    def change(real, desk, name, **parts):
        ship = desk.state.ships[name]
        return real(desk, name, **({"course": replace(ship.course)} if "stores" in parts else {}) | parts)

    wrap(patch, play.Play, "change", change)


@leak(IN_THE_REFEREE)
def a_track_that_is_never_lost(patch):
    patch.setattr(tracking, "can_see", lambda *_: True)


@leak(IN_THE_REFEREE)
def a_refusal_that_reads_the_truth(patch):
    def move(desk, job):
        if job.order and job.order.dock in desk.state.ships and job.order.dock not in desk.views[job.seat].ships:
            raise IllegalError("You do not track that ship.")
        flight.move(desk, job)

    patch.setitem(agenda._WORK, "move", move)


@leak(IN_THE_REFEREE)
def a_refusal_to_share_a_hidden_ships_square(patch):
    def change(real, desk, name, **parts):
        others = [ship.course.at for ship in desk.state.ships.values() if ship.side != name[0] and not ship.tracked]
        if name == "A1" and "leg" in parts and parts["leg"].thrust != (0, 0) and parts["course"].at in others:
            raise IllegalError("That square is taken.")
        return real(desk, name, **parts)

    wrap(patch, play.Play, "change", change)


@leak(IN_THE_REFEREE)
def an_empty_wake_up(patch):
    def finish(real, desk):
        step = real(desk)
        return replace(step, reports={seat: step.reports.get(seat, []) for seat in step.state.sides})

    wrap(patch, play.Play, "finish", finish)


@leak(IN_THE_REFEREE)
def an_unfiltered_modifier_list(patch):
    def with_skill(state, event, hurt):
        skill = Modifier("Gunner skill", state.ships[event.strike.attacker].crew.skill)
        return replace(hurt, workings=tuple(replace(it, modifiers=(*it.modifiers, skill)) for it in hurt.workings))

    retell(patch, events.Struck, reports.Hurt, with_skill)


@leak(IN_THE_REFEREE)
def an_untracked_attackers_working(patch):
    retell(patch, events.Struck, reports.Hurt, lambda _, event, hurt: replace(hurt, workings=event.workings))


@leak(IN_THE_REFEREE)
def a_name_in_a_track(patch):
    def with_name(state, event, told):
        design = replace(told.track.design, summary=state.ships[event.target].name)
        return reports.Tracked(replace(told.track, design=design))

    retell(patch, events.TrackGained, reports.Tracked, with_name)


@leak(IN_THE_REFEREE)
def old_damage_in_a_track(patch):
    def with_damage(state, event, told):
        return reports.Tracked(replace(told.track, hits=state.ships[event.target].damage))

    retell(patch, events.TrackGained, reports.Tracked, with_damage)


@leak(IN_THE_REFEREE)
def a_gap_in_the_initiative_for_each_hidden_ship(patch):
    def with_gaps(_, event, told):
        return reports.Ranked((*told.order, *["?"] * (len(event.order) - len(told.order))))

    retell(patch, events.Ranked, reports.Ranked, with_gaps)


@leak(IN_THE_REFEREE)
def contacts_in_the_order_of_the_scenarios_list(patch):
    patch.setattr(scanning, "sorted", list, raising=False)


@leak(IN_THE_REFEREE)
def a_briefing_that_lists_hidden_forces(patch):
    def opened(real, seat, setup, *rest):
        return real(seat, replace(setup, scenario=replace(setup.scenario, open_forces=True)), *rest)

    wrap(patch, disclosure, "briefing_for", opened)


@leak(IN_THE_REFEREE)
def dice_drawn_in_turn_from_one_stream(patch):
    def roll(real, source, name, *rest):
        drawn = source.__dict__.setdefault("drawn", {})
        return real(source, dice.RollName(drawn.setdefault(name, len(drawn)), "", ""), *rest)

    wrap(patch, dice.KeyedDice, "roll", roll)


@leak(IN_THE_REFEREE)
def the_secret_in_a_report(patch):
    def emit(real, desk, event):
        real(desk, event)
        if isinstance(event, events.TurnBegan):
            desk.told["A"].append(reports.Overridden(desk.dice._secret.hex()))

    wrap(patch, play.Play, "emit", emit)


def tell_everyone(patch, event_type):
    real = disclosure.TELLERS[event_type]

    def teller(state, event):
        return [(side, report) for _, report in list(real(state, event))[:1] for side in state.sides]

    patch.setitem(disclosure.TELLERS, event_type, teller)


@leak(IN_THE_REFEREE)
def a_message_to_every_side(patch):
    tell_everyone(patch, events.MessageSent)


@leak(IN_THE_REFEREE)
def new_goals_told_to_every_side(patch):
    tell_everyone(patch, events.GoalsSet)


@leak(IN_THE_REFEREE)
def a_score_told_to_every_side(patch):
    tell_everyone(patch, events.Scored)


@leak(IN_THE_REFEREE)
def an_arrival_told_to_every_side(patch):
    wrap(patch, arrivals, "tell_the_tracked", lambda real, desk: (real(desk), desk.emit(events.Overridden("B1", ""))))


@leak(IN_THE_REFEREE)
def a_jump_felt_with_no_mass_sensor(patch):
    patch.setattr(disclosure, "why_no_scan", lambda *_: None)


@leak(IN_THE_REFEREE)
def jumps_felt_in_the_order_of_the_file(patch):
    real = disclosure.TELLERS[events.JumpedIn]

    def teller(state, event):
        return [told for name in event.ships for told in real(state, events.JumpedIn((name,)))]

    patch.setitem(disclosure.TELLERS, events.JumpedIn, teller)


@leak(IN_THE_REFEREE)
def progress_on_a_fate_that_was_not_seen(patch):
    patch.setattr(story, "_witnessed", lambda *_: True)


@leak(IN_THE_REFEREE)
def a_goal_that_names_the_enemy_ship(patch):
    patch.setattr(Story, "told", lambda _, goal, seat: goal)


@leak(IN_THE_SERVER)
def the_games_revision_in_a_view(patch):
    def seen(real, game, *who):
        return real(game, *who)._replace(seeded=game.record.revision)

    wrap(patch, sitting.Sitting, "seen", seen)


@leak(IN_THE_SERVER)
def a_receipt_that_counts_every_seats_orders(patch):
    def commit(real, desk, draft, *rest):
        return replace(real(desk, draft, *rest), cursor=draft.before.record.revision)

    wrap(patch, table.Table, "_commit", commit)


@leak(IN_THE_SERVER)
def a_stream_that_stirs_whenever_anyone_acts(patch):
    stirs = Counter()

    def ring(real, bells, game, seats):
        stirs[game] += 1
        real(bells, game, seats)

    async def events(real, bells, bell, *rest):
        channel = next(channel for channel, waiting in bells._bells.items() if bell in waiting)
        async for chunk in real(bells, bell, *rest):
            yield b":\n\n" * stirs.pop(channel[0], 0) + chunk

    wrap(patch, streams.Streams, "ring", ring)
    wrap(patch, streams.Streams, "_events", events)


if __name__ == "__main__":
    IN_THE_SERVER[os.environ["LEAK"]](pytest.MonkeyPatch())
    main()
