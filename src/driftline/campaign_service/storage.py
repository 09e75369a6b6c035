"""Reading and writing campaigns. What grows is kept apart, so an action costs no more in a large campaign."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from driftline.campaign import saving
from driftline.campaign.state.model import Campaign
from driftline.core.errors import IllegalError, MalformedError, quote
from driftline.store import Store
from driftline.store.documents import Document, PartChange
from driftline.store.errors import DamagedError, NotFoundError

# Each is a dict, or a tuple of records that have an `id`. Another needs only its path here.
PARTS = ("party.worlds", "party.systems", "party.journal", "party.ledger", "screen.journal", "screen.notes")
_MOST_KEPT_OPEN = 8


class SavedCampaign(NamedTuple):
    head: Document
    campaign: Campaign


class CampaignStorage:
    """It keeps the campaigns that were last used, and reads one again when another program has changed it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._guard = threading.Lock()
        self._open: dict[str, SavedCampaign] = {}

    def create(self, campaign: Campaign) -> str:
        return self._store.documents.create(saving.KIND, campaign.party.title, saving.encode(campaign)).id

    def head(self, campaign_id: str) -> Document:
        with suppress(NotFoundError):
            if (head := self._store.documents.head(campaign_id)).kind == saving.KIND:
                return head
        raise NotFoundError(f"There is no campaign {quote(campaign_id)}.")

    def load(self, campaign_id: str) -> SavedCampaign:
        with self._store.database.reading(at_one_moment=True):
            head, saved = self.head(campaign_id), self._open.get(campaign_id)
            if saved is None or saved.head != head:
                try:
                    saved = SavedCampaign(head, saving.decode(self._store.documents.load(campaign_id).body))
                except MalformedError as error:
                    raise DamagedError(str(error)) from None
        self.keep(saved)
        return saved

    def save(self, before: SavedCampaign, campaign: Campaign) -> SavedCampaign:
        """Call `keep` once the transaction has ended."""
        head = before.head._replace(title=campaign.party.title, body=saving.encode(_emptied(campaign)))
        _check_readable(head.body)
        return SavedCampaign(self._store.documents.save(head, _changes(before, campaign)), campaign)

    def keep(self, saved: SavedCampaign) -> None:
        with self._guard:
            self._open.pop(saved.head.id, None)
            self._open[saved.head.id] = saved
            if len(self._open) > _MOST_KEPT_OPEN:
                del self._open[next(iter(self._open))]


def _check_readable(body: bytes) -> None:
    """A value's limits are checked only on reading, so one beyond them would lose the campaign at the next restart."""
    try:
        msgspec.json.decode(body, type=Campaign)
    except msgspec.ValidationError as error:
        raise IllegalError(f"The campaign cannot hold that, so nothing was changed: {error}.") from None


def _emptied(campaign: Campaign) -> Campaign:
    for path in PARTS:
        name, field = path.split(".")
        half = getattr(campaign, name)
        emptied: dict[str, Any] = {name: replace(half, **{field: type(getattr(half, field))()})}
        campaign = replace(campaign, **emptied)
    return campaign


def _changes(before: SavedCampaign, campaign: Campaign) -> Iterator[PartChange]:
    # A head that is new, imported or of an earlier format still holds its parts, which now move out.
    stored = msgspec.json.decode(before.head.body, type=_Head)
    for path in PARTS:
        name, field = path.split(".")
        old, new = attrgetter(path)(before.campaign), attrgetter(path)(campaign)
        if bytes(getattr(stored, name).get(field, b"")) not in (b"{}", b"[]"):
            yield _rewritten(path, _by_key(new))
        elif old is not new:
            yield _change(path, old, new)


class _Head(msgspec.Struct):
    party: dict[str, msgspec.Raw]
    screen: dict[str, msgspec.Raw] = {}


def _change(path: str, old: Any, new: Any) -> PartChange:
    if isinstance(new, tuple) and new[: len(old)] == old:
        old, new = (), new[len(old) :]
    was, now = _by_key(old), _by_key(new)
    if [*(key for key in was if key in now), *(key for key in now if key not in was)] != list(now):
        return _rewritten(path, now)
    changed = {key: msgspec.json.encode(record) for key, record in now.items() if was.get(key) is not record}
    return PartChange(path, {**dict.fromkeys(was.keys() - now.keys()), **changed})


def _rewritten(path: str, records: dict[str, Any]) -> PartChange:
    return PartChange(path, {key: msgspec.json.encode(record) for key, record in records.items()}, afresh=True)


def _by_key(part: Any) -> dict[str, Any]:
    return part if isinstance(part, dict) else {record.id: record for record in part}
