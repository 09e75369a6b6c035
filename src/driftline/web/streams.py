"""Server-sent events. Play wakes a stream only when its own channel is rung."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import suppress

from litestar.response import Stream

from driftline.core.errors import DriftlineError, TooManyError
from driftline.web.limits import MOST_STREAMS, MOST_STREAMS_OF_A_SEAT

KEEP_ALIVE_SECONDS = 15.0
EVENTS_AT_A_TIME = 200
_WATCH_SECONDS = 0.5
_KEEP_ALIVE = b": still here\n\n"

# A game and a seat, or a document and a role.
Channel = tuple[str, str]
# Gives the next events after a cursor, each with its own cursor and one line of JSON. A refusal ends the stream.
# It runs on the event loop, so it must be a short read. Fewer than `EVENTS_AT_A_TIME` means that there are no more.
Read = Callable[[int], Sequence[tuple[int, bytes]]]


class Streams:
    def __init__(self) -> None:
        self._bells: dict[Channel, set[asyncio.Event]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closed = False

    def ring(self, subject: str, roles: Iterable[str]) -> None:
        """Wake these channels' streams. Any thread may call it."""
        channels = [(subject, role) for role in roles]
        if self._loop and not self._closed and any(channel in self._bells for channel in channels):
            self._loop.call_soon_threadsafe(self._wake, channels)

    async def watch(self, changed: Callable[[], bool]) -> None:
        """Have every stream look for news whenever another program, such as the command line, has saved something."""
        while not self._closed:
            await asyncio.sleep(_WATCH_SECONDS)
            if changed():
                self._wake(self._bells)

    def close(self) -> None:
        """End every stream. The server cannot stop while one is open."""
        self._closed = True
        self._wake(list(self._bells))

    def _wake(self, channels: Iterable[Channel]) -> None:
        for channel in channels:
            for bell in self._bells.get(channel, ()):
                bell.set()

    def open(self, channel: Channel, cursor: int, read: Read) -> Stream:
        """Call it on the event loop, from an `async` route."""
        if len(self._bells.get(channel, ())) >= MOST_STREAMS_OF_A_SEAT:
            raise TooManyError(f"This seat has {MOST_STREAMS_OF_A_SEAT} streams open already. Close some tabs.")
        if sum(map(len, self._bells.values())) >= MOST_STREAMS:
            raise TooManyError(f"This table has {MOST_STREAMS} streams open already.")
        self._loop, bell, request = asyncio.get_running_loop(), asyncio.Event(), asyncio.current_task()
        # The place is taken now, before any other request is counted, and is held until this request ends.
        assert request is not None
        self._bells.setdefault(channel, set()).add(bell)
        request.add_done_callback(lambda _: self._release(channel, bell))
        events = self._events(bell, cursor, read)
        return Stream(events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})

    def _release(self, channel: Channel, bell: asyncio.Event) -> None:
        self._bells[channel].discard(bell)
        if not self._bells[channel]:
            del self._bells[channel]

    async def _events(self, bell: asyncio.Event, cursor: int, read: Read) -> AsyncIterator[bytes]:
        yield _KEEP_ALIVE  # Firefox reports a stream as open only once it has had a byte
        with suppress(DriftlineError):
            while not self._closed:
                bell.clear()
                if events := read(cursor):
                    cursor = events[-1][0]
                    yield b"".join(b"id: %d\ndata: %s\n\n" % event for event in events)
                if len(events) >= EVENTS_AT_A_TIME:
                    await asyncio.sleep(0)  # a long backlog must not keep the loop to itself
                    continue
                try:
                    async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                        await bell.wait()
                except TimeoutError:
                    yield _KEEP_ALIVE
