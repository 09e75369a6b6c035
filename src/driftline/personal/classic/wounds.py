"""One person's wounds, and their recovery as time passes."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Roll
from driftline.core.ehex import HIGHEST
from driftline.core.errors import IllegalError, MalformedError
from driftline.core.words import counted
from driftline.core.working import Working
from driftline.personal.calendar import DAY, Timer, check_span
from driftline.personal.classic.damage import Placement
from driftline.personal.classic.rules import ClassicRules
from driftline.personal.classic.stats import STATS, State, Stats, format_stats, state_of
from driftline.personal.limits import within

Care = Literal["rest", "medic", "facility"]


class Wounds(Struct, frozen=True, omit_defaults=True, tag="classic", tag_field="system"):
    """Every time is in seconds.

    `out_for` counts down to waking. `weakened` and `serious` say that one, or two, stats have been at zero since the
    last full recovery. `fresh` says that the halfway step is still to come, and `bloodied` that this fight has drawn
    blood. `rested` counts up from the halfway step, and `care_left` down to the end of a medic's or a facility's work.
    """

    full: Stats
    current: Stats
    out_for: int = 0
    weakened: bool = False
    serious: bool = False
    fresh: bool = False
    bloodied: bool = False
    rested: int = 0
    care: Care = "rest"
    care_left: int = 0
    effects: tuple[str, ...] = ()

    @property
    def dead(self) -> bool:
        return not any(self.current)

    @property
    def state(self) -> State:
        return "seriously-wounded" if self.serious and not self.dead else state_of(self.current)

    @property
    def for_checks(self) -> Stats:
        """The stats that count for checks and load."""
        return self.current if self.weakened else self.full


Changed = tuple[Wounds, tuple[Working, ...]]


def wounds_of(full: Stats, current: Stats | None, rules: ClassicRules) -> Wounds:
    """Someone at full health, or just now brought down to `current`."""
    for stat, value in zip(STATS, full, strict=True):
        within(value, 1, HIGHEST, f"Full {stat.upper()}")
    for stat, value, most in zip(STATS, current or full, full, strict=True):
        if not 0 <= value <= most:
            raise MalformedError(f"{stat.upper()} cannot be {value}: it is {most} at full health.")
    whole = Wounds(full, full)
    return whole if current in (None, full) else _lowered_to(whole, current or full, rules)


def restated(wounds: Wounds, full: Stats, current: Stats | None, rules: ClassicRules) -> Wounds:
    """Someone's stats, written anew by hand. Their wound, their care and its timers stay, unless they are now whole.

    With no `current`, each stat keeps the damage that it has taken.
    """
    one, two, three = (
        now and max(1, now + new - old) for now, new, old in zip(wounds.current, full, wounds.full, strict=True)
    )
    written = wounds_of(full, current or (one, two, three), rules)
    if written.current == full:
        return replace(written, bloodied=wounds.bloodied, effects=wounds.effects)
    after = replace(wounds, full=full, current=written.current)
    zeros, zeros_before = after.current.count(0), wounds.current.count(0)
    if zeros == zeros_before:
        return after
    if not zeros:
        return replace(after, out_for=0, fresh=False)
    if zeros < zeros_before:
        return replace(after, out_for=wounds.out_for or written.out_for)
    worse = _lowered_to(after, after.current, rules)
    stays = wounds.serious and not worse.dead
    return replace(worse, care=wounds.care, care_left=wounds.care_left) if stays else worse


def is_first_blood(wounds: Wounds, errata: bool) -> bool:
    return not wounds.bloodied if errata else wounds.current == wounds.full


def wounded(wounds: Wounds, placements: tuple[Placement, ...], rules: ClassicRules) -> Wounds:
    """Take a whole wound at once, so the state changes once however many stats it touched."""
    return _lowered_to(wounds, placements[-1].after, rules) if placements else wounds


def _lowered_to(wounds: Wounds, stats: Stats, rules: ClassicRules) -> Wounds:
    zeros = stats.count(0)
    return Wounds(
        wounds.full,
        stats,
        out_for=(0, rules.out_of_action, rules.seriously_out, 0)[zeros],
        weakened=wounds.weakened or zeros > 0,
        serious=wounds.serious or zeros > 1,
        fresh=True,
        bloodied=True,
        effects=wounds.effects,
    )


def _rallied(wounds: Wounds) -> Changed:
    """The halfway step. A serious wound does not allow it: its zeros only become 1."""
    pairs = list(zip(wounds.current, wounds.full, strict=True))
    one, two, three = [max(1, now) if wounds.serious else max(1, (now + full) // 2) for now, full in pairs]
    after = replace(wounds, current=(one, two, three), out_for=0, fresh=False)
    label = "Zeros become 1" if wounds.serious else "Halfway to full, rounded down"
    return after, (_gain(label, wounds, after),) if after.current != wounds.current else ()


def _gain(label: str, before: Wounds, after: Wounds) -> Working:
    change = f"{format_stats(before.current)} to {format_stats(after.current)}"
    return Working(label=label, total=sum(after.current) - sum(before.current), outcome=change)


def fight_ended(wounds: Wounds) -> Changed:
    """Those still standing take the halfway step now. The others take it when they wake."""
    wounds = replace(wounds, bloodied=False)
    return _rallied(wounds) if wounds.fresh and all(wounds.current) else (wounds, ())


def under_care(wounds: Wounds, care: Care, rules: ClassicRules, roll: Roll) -> Changed:
    """A medic has Medical-1 and a kit; a facility has Medical-3, and rolls the days that a serious wound takes."""
    if care in ("rest", wounds.care):
        return replace(wounds, care=care, care_left=wounds.care_left if care != "rest" else 0), ()
    if wounds.dead:
        raise IllegalError("Nothing heals the dead.")
    if wounds.current == wounds.full:
        raise IllegalError("There is no wound to treat.")
    if not wounds.serious:
        return replace(wounds, care=care, care_left=wounds.care_left or rules.medic), ()
    if care == "medic":
        raise IllegalError(f"Only Medical-{rules.facility_skill} in a facility heals a serious wound.")
    faces = roll(rules.facility_dice)
    stay = Working(
        label="Days in the facility",
        dice=faces,
        kept=faces,
        total=sum(faces),
        outcome=counted(sum(faces), "day"),
        sources=rules.source("number of dice", "facility_dice"),
    )
    return replace(wounds, care=care, care_left=sum(faces) * DAY), (stay,)


def timers(wounds: Wounds, rules: ClassicRules) -> list[Timer]:
    """The next change, if one will come by itself."""
    if wounds.out_for:
        return [Timer(wounds.out_for, "waking", "wakes", urgent=wounds.serious and wounds.care != "facility")]
    if wounds.dead or wounds.fresh or wounds.current == wounds.full:
        return []
    ways = [wounds.care_left] if wounds.care != "rest" else []
    ways += [] if wounds.serious else [rules.rest - wounds.rested]
    return [Timer(max(1, min(ways)), "healing", "recovers fully")] if ways else []


def elapse(wounds: Wounds, seconds: int, rules: ClassicRules) -> Changed:
    """Let time pass. Letting an hour pass twice is the same as letting two hours pass."""
    check_span(seconds)
    workings: tuple[Working, ...] = ()
    while seconds and (coming := timers(wounds, rules)):
        step = min(seconds, coming[0].seconds)
        seconds -= step
        wounds, done = _step(wounds, step, due=step == coming[0].seconds)
        workings += done
    return wounds, workings


def _step(wounds: Wounds, seconds: int, due: bool) -> Changed:
    # A facility's days run from admission. A medic's minutes, like rest, run only after the halfway step.
    if wounds.serious or not wounds.out_for:
        wounds = replace(wounds, care_left=max(0, wounds.care_left - seconds))
    if wounds.out_for:
        return _rallied(wounds) if due else (replace(wounds, out_for=wounds.out_for - seconds), ())
    if not due:
        return replace(wounds, rested=wounds.rested + seconds), ()
    whole = Wounds(wounds.full, wounds.full, bloodied=wounds.bloodied, effects=wounds.effects)
    return whole, (_gain("Full recovery", wounds, whole),)


def suggested_effect(wounds: Wounds, rules: ClassicRules) -> str:
    """For natural doubles, graded by the number of zeros."""
    return rules.effects[min(2, wounds.current.count(0))]
