"""What a terminal reports: its keys and other events, and which frame the player is seeing."""

from collections import deque
from enum import Enum
from typing import NamedTuple

# What a terminal reports. A key is a character, or a name such as "up" or "enter".
Moment = tuple[int, int]  # A frame's game time, and that of the next change.


class Click(NamedTuple):
    x: int
    y: int
    is_right: bool = False
    is_drag: bool = False  # The pointer has come here with the button held down.


MAX_PASTE_MIB = 16


class Paste(NamedTuple):
    text: str
    is_too_long: bool = False  # Such a paste has no text, as a part could mislead.


class Readable(NamedTuple):
    sockets: frozenset[int]


class LateKey:
    """A key from a far terminal, with the moment that the player saw as they pressed it."""

    def __init__(self, key: str, moment: Moment, looked_ms: int) -> None:
        shown_at, changes_at = moment
        self.key = key
        # Unlike `now`, `seen_at` is a game time.
        self.seen_at = min(shown_at + looked_ms, changes_at - 1)


class Alert(Enum):
    UNSEEN = "the player may not be seeing the screen"
    SUSPEND = "Ctrl-Z"
    REDRAW = "Ctrl-L"


class Stop(Enum):
    """A demand to end now. The value is the exit status."""

    HANGUP = 129
    INTERRUPT = 130
    TERMINATE = 143


Event = str | LateKey | Click | Paste | Readable | Alert | Stop


# Telling what the player is seeing: whether anything, and which frame. Writes to a stalled terminal
# go on succeeding for hundreds of frames. So frames are followed by status requests, and the
# answers show how far behind the terminal is. It answers in order, and in one stream with the keys,
# so a key was pressed at the frame last answered.
REQUEST = b"\x1b[5n"
# A terminal that answers this quickly is on this computer. It seldom stalls, and is seldom asked.
LOCAL_MS = 4
ASK_LOCAL_EVERY_MS = 600
SLOW_MS = 40
HOLD_MS = 200  # When an answer is this much later than usual, the clock stands still.
STALL_MS = 400  # When an answer is this much later than usual, the round pauses.
SMALL_FRAME_CELLS = 24
SLOW_MS_PER_CELL = 8  # A larger frame gets the time that it would need at 9,600 bit/s.
LAST_ANSWER_WAIT_MS = 3000
FIRST_ANSWER_WAIT_MS = 700
TRIPS_TO_BE_SURE = 5  # A link counts as slow for good only after this many round trips.


class Link:
    """The connection to the player's terminal, timed by status requests."""

    def __init__(self) -> None:
        self.unanswered = 0
        # Each request has its time, the extra time that a large frame needs, and its moment.
        self._asked: deque[tuple[int, int, Moment | None]] = deque()
        self._round_trips: deque[int] = deque(maxlen=16)
        self._last_asked: int | None = None
        self._last_answered: int | None = None
        self._held_since: int | None = None
        self.time_held = 0
        # Both are 0 for a local terminal.
        self.round_trip = 0
        self.slowest_round_trip = 0
        self._has_proved_slow = False
        self._seen: Moment | None = None
        # A monitored link is asked now and then, even while no round runs.
        self.is_monitored = False
        self.silent_ms = 0  # A terminal that used to answer has kept us waiting for this long.
        self._waiting_since: int | None = None

    @property
    def behind(self) -> bool:
        return self._held_since is not None

    @property
    def is_slow(self) -> bool:
        """Once it has proved slow it stays so, or motion would go on and off with its own load."""
        return self._has_proved_slow or self.round_trip >= SLOW_MS

    def clock(self, now: int) -> int:
        """Real time, less the time spent waiting for the link."""
        return (now if self._held_since is None else self._held_since) - self.time_held

    def ask_after_frame(
        self, cells: int, now: int, live: bool, moment: Moment | None = None
    ) -> bool:
        """Whether to follow a frame with a request. A silent terminal is asked only once."""
        large = cells > SMALL_FRAME_CELLS
        if self._last_asked is not None:
            if self._asked and not self._round_trips:
                return False
            was_slow = bool(self._round_trips) and self._round_trips[-1] >= LOCAL_MS
            is_due = was_slow or self.round_trip or now - self._last_asked >= ASK_LOCAL_EVERY_MS
            if not (large or ((live or moment or self.is_monitored) and is_due)):
                return False
        self._asked.append((now, cells * SLOW_MS_PER_CELL if large else 0, moment))
        self._last_asked = now
        if self._last_answered is not None and self._waiting_since is None:
            self._waiting_since = now
        self.unanswered += 1
        return True

    def answered(self, now: int) -> None:
        self.unanswered = max(0, self.unanswered - 1)
        self._waiting_since = now if self.unanswered else None
        self._last_answered = now
        if self._asked:
            asked, _extra, self._seen = self._asked.popleft()
            self._round_trips.append(now - asked)
            times = sorted(self._round_trips)
            is_far = times[0] >= LOCAL_MS
            self.round_trip = times[(len(times) - 1) // 2] if is_far else 0
            self.slowest_round_trip = times[-1] if is_far else 0
            self._has_proved_slow |= len(times) >= TRIPS_TO_BE_SURE and self.round_trip >= SLOW_MS

    def stamped(self, key: str, now: int) -> str | LateKey:
        """A key with the moment that it was pressed at, where that is not simply now."""
        if self.round_trip and self._seen and self._last_answered is not None:
            return LateKey(key, self._seen, now - self._last_answered)
        return key

    def deadline(self) -> int | None:
        """When `review` would next change its mind, in a live round."""
        if not (self._asked and self._round_trips):
            return None
        asked, extra, _moment = self._asked[0]
        usual = max(asked + min(self._round_trips), self._last_answered or 0)
        return usual + (STALL_MS + extra if self.behind else HOLD_MS)

    def review(self, now: int, live: bool) -> bool:
        """Hold or release the clock. Returns True if the link has just stalled."""
        self.silent_ms = 0 if self._waiting_since is None else now - self._waiting_since
        deadline = self.deadline() if live else None
        if deadline is None:
            self._release(now)
        elif now >= deadline and not self.behind:
            self._held_since = now
        elif now >= deadline:
            # Start afresh: the answers may never come, and the player must be able to go on.
            self._asked.clear()
            self._round_trips.clear()
            self.round_trip = 0
            self.slowest_round_trip = 0
            self._release(now)
            return True
        return False

    def drain_deadline(self, now: int) -> int:
        """Until when to wait for answers, which would otherwise land in the player's shell."""
        if self._last_answered is None:
            return (self._last_asked or 0) + FIRST_ANSWER_WAIT_MS
        return now + LAST_ANSWER_WAIT_MS + min(5000, sum(asked[1] for asked in self._asked))

    def _release(self, now: int) -> None:
        if self._held_since is not None:
            self.time_held += now - self._held_since
            self._held_since = None
