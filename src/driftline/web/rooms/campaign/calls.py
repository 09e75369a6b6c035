"""The dialogs that call for a roll or offer one, and that make people and creatures."""

from collections.abc import Mapping
from typing import Any

import msgspec

from driftline.campaign.party import called, strangers
from driftline.campaign.scenes import calls
from driftline.campaign.state.calls import Trial
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.documents import convert
from driftline.core.errors import DriftlineError, MalformedError
from driftline.core.forms import Field, Form, choices_of, form_of, read_question, text_of, with_offers
from driftline.core.game import REFEREE
from driftline.personal.calculators.tasks import TaskQuestion
from driftline.personal.classic.checks import CHARACTERISTICS
from driftline.personal.micro import tasks
from driftline.personal.micro.characters import TRAITS
from driftline.personal.strangers.making import Wish

Context = dict[str, Any]
Query = Mapping[str, str]

HELPERS = {"called": called, "tasks": tasks}
_BRIBE = "{}:with a bribe:2000"


def _trial_fields(party: Party, trial: Trial) -> Form:
    """The People page's task, with a character in place of its numbers."""
    task = with_offers(form_of(TaskQuestion), party.rules.people.micro)
    target = called.grades_of(party, trial)[0].target
    levels = task["difficulty"].choices
    if party.system == "classic":
        levels = tuple((value, label.split()[0]) for value, label in levels)
    chosen = next((value for value, label in levels if label.split()[0] == f"{target}+"), None)
    checks = tuple((name, f"Check {name.upper()}") for name in CHARACTERISTICS)
    return {
        "what": Field("The task", required=True, longest=120, value=trial.what, hint="Talk past customs", wide=True),
        "trait": Field("Trait", choices=choices_of(TRAITS), value=trial.trait),
        "check": Field("Roll", choices=checks, hint="Throw", value=trial.check or "", switches=True),
        "difficulty": task["difficulty"]._replace(
            choices=levels if chosen else (*levels, (str(target), f"{target}+")), value=chosen or str(target)
        ),
        "takes": Field("It takes", value=trial.takes, hint="no time", unless=("repeated",)),
        "every": task["every"]._replace(value=trial.every or "1 minute", required=True, only=("repeated",)),
        **{key: task[key]._replace(value=text_of(getattr(trial, key))) for key in ("modifier", "price", "tool")},
        "fails_on": task["fails_on"]._replace(value=text_of(trial.fails_on), only=("graded",)),
        "grade": task["grade"]._replace(only=("graded",), many="", each=()),
    }


def call_form(draft: CampaignDraft, role: str, query: Query) -> Context:
    party = draft.party
    offered = party.calls.get(query.get("offer", ""))
    trial = offered.trial if offered else Trial(what="")
    everyone = [one for one in (*party.characters.values(), *draft.screen.characters.values()) if called.can_roll(one)]
    return {
        "offered": offered,
        "trial": trial,
        "fields": _trial_fields(party, trial),
        "grades": (*trial.grade, "")
        if any(trial.grade)
        else (_BRIBE.format(max(0, called.grades_of(party, trial)[0].target - 2)), ""),
        "manner": "repeated" if called.is_repeated(trial) else "graded" if any(trial.grade) else "once",
        "everyone": [one for one in everyone if role in (REFEREE, one.player)],
        "ticked": offered.who if offered else [one.id for one in called.usually_asked(party)],
        "skills": sorted({name for one in party.characters.values() for name in one.skills}),
    }


def _typed(query: Query) -> dict[str, Any]:
    try:
        return msgspec.json.decode(query.get("typed", "{}"), type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        raise MalformedError("What was typed could not be read.") from None


def odds_preview(draft: CampaignDraft, role: str, query: Query) -> Context:
    """The odds of the dialog as it stands."""
    typed = _typed(query)
    try:
        trial = convert(typed.get("trial", {}), Trial, "The roll")
        keys = convert(typed.get("who", [typed.get("character")]), tuple[str, ...], "Who rolls")
        trial, who = calls.checked(draft, msgspec.structs.replace(trial, what="-"), keys)
    except DriftlineError as error:
        return {"why_not": str(error)}
    return {"trial": trial, "who": who, "why_not": ""}


def strangers_form(draft: CampaignDraft, role: str, query: Query) -> Context:
    fields = with_offers(form_of(Wish), draft.rules.strangers)
    if draft.party.system == "classic":
        fields["survival"] = fields["survival"]._replace(label="Hits in all")
    kept = query.get("template", "")
    return {
        "fields": fields,
        "here": strangers.surroundings(draft.party),
        "kept": kept,
        **(strangers_preview(draft, role, query) if kept else {}),
    }


def strangers_preview(draft: CampaignDraft, role: str, query: Query) -> Context:
    """A template, or those that a `seed` gives. Its buttons carry them whole, so what is shown is what is met."""
    try:
        if kept := query.get("template", ""):
            group = strangers.template(draft, kept)
        else:
            wish = read_question(Wish, _typed(query), lambda key: form_of(Wish)[key].label)
            draft.dice = KeyedDice(secret_from_seed(query.get("seed", "")))
            group = strangers.for_here(draft, wish)
        met = [(member, strangers.character_of(draft.party, member)) for member in group.members]
    except DriftlineError as error:
        return {"why_not": str(error)}
    return {"group": msgspec.to_builtins(group), "met": met, "kept": kept, "why_not": ""}
