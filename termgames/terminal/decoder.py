"""Bytes from a terminal, as events.

curses knows only the one form of each key that terminfo lists, and has one delay for both a
lone Esc and a sequence split by lag. So the keyboard is decoded here.
"""

import codecs
import re
from functools import cache

from termgames.terminal.events import MAX_PASTE_MIB, Alert, Click, Event, Paste, Stop

ESC_WAIT_MS = 90
SEQUENCE_WAIT_MS = 500  # The wait is longer once the bytes are plainly more than an Esc.
_MAX_PASTE = MAX_PASTE_MIB * 2**20
# A paste outlasts any stall. Should its end be lost, a single key after this long ends it.
LOST_PASTE_MS = 5000
_PASTE_END = b"\x1b[201~"
_STATUS_OK = b"\x1b[0n"
_CTRL_C = b"\x03"
_LONGEST_KEY = len(b"\x1b[A")
_RIGHT_BUTTON = 2  # A mouse report has these two bits.
_MOTION = 32


class StatusAnswer:
    """The terminal's reply to `link.REQUEST`. It never leaves this package."""


STATUS_ANSWER = StatusAnswer()
Input = Event | StatusAnswer

_CONTROL_KEYS: dict[str, Event] = {
    "\r": "enter", "\n": "enter", "\t": "tab", "\b": "backspace", "\x7f": "backspace",
    "\x1b": "esc", "\x03": Stop.INTERRUPT, "\x1a": Alert.SUSPEND, "\x0c": Alert.REDRAW,
    "\x01": "ctrl-a", "\x05": "ctrl-e", "\x0b": "ctrl-k", "\x15": "ctrl-u",
    "\x17": "ctrl-w", "\x13": "ctrl-s",
}  # fmt: skip
_BY_LAST_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_SEQUENCES: dict[str, Input] = {
    # The keypad sends the sequences that start with "O".
    "Ox": "up", "Or": "down", "Ov": "right", "Ot": "left", "OM": "enter",
    "[1~": "home", "[7~": "home", "[4~": "end", "[8~": "end", "[3~": "delete",
    "[5~": "pageup", "[6~": "pagedown", "[O": Alert.UNSEEN, "[0n": STATUS_ANSWER,
}  # fmt: skip
# Nearly all that is read in a round is one of these alone, and needs no pattern.
_USUAL: dict[bytes, Input] = {
    _STATUS_OK: STATUS_ANSWER,
    **{f"\x1b{kind}{last}".encode(): key for kind in "[O" for last, key in _BY_LAST_LETTER.items()},
}
# Compiling the patterns waits until after the first frame.
_SEQUENCE = rb"\x1b(\[M[^\x1b]{3}|\[\[[A-E]|\[[0-?]{0,32}[ -/]?[@-~]|O[0-9;]{0,4}[@-~])"
# Esc before a report from the terminal, such as a status answer, is a real Esc.
_WITH_ALT = (
    rb"\x1b([\t\n\r\b -~\x7f]|[\xc2-\xf4][\x80-\xbf]*"
    rb"|(?=\x1b(O[@-~]|\[[0-9;]*[A-DFH]|\[[1-9][0-9;]?~)))"
)
_UNFINISHED = rb"\x1b{1,2}(\[M[^\x1b]{0,2}|\[\[|\[[0-?]{0,32}[ -/]?|O[0-9;]{0,4})?\Z"


_compiled = cache(re.compile)


class Decoder:
    def __init__(self) -> None:
        self.deadline: int | None = None  # At this time, the rest of a sequence is given up on.
        self._unfinished = b""
        self._pasted: bytearray | None = None
        self._pasted_at = 0
        self._text = codecs.getincrementaldecoder("utf-8")("ignore")

    def feed(self, data: bytes, now: int) -> list[Input]:
        was_pasting = self._pasted is not None
        if was_pasting and data != _STATUS_OK:
            if self._ends_a_lost_paste(data, now):
                self._pasted = None
                self._unfinished = b""
            self._pasted_at = now
        if data in _USUAL and not self._unfinished and self._pasted is None:
            return [_USUAL[data]]
        data = self._unfinished + data
        events: list[Input | None] = []
        at = 0
        while at < len(data) and not _compiled(_UNFINISHED).match(data, at):
            if sequence := _compiled(_SEQUENCE).match(data, at):
                events.append(self._sequence(sequence[1].decode("latin-1")))
                at = sequence.end()
            elif self._pasted is not None:
                end = next_esc if (next_esc := data.find(b"\x1b", at + 1)) >= 0 else len(data)
                self._pasted += data[at:end][: _MAX_PASTE + 1 - len(self._pasted)]
                at = end
            elif alt := _compiled(_WITH_ALT).match(data, at):
                at = alt.end()  # Alt with a letter is ignored, and Alt with an arrow is the arrow.
            else:
                events += map(key_for, self._text.decode(data[at : at + 1]))
                at += 2 if data.startswith(b"\r\n", at) else 1
        self._unfinished = data[at:]
        if not was_pasting:
            self._pasted_at = now
        if self._waits_on_esc:
            self.deadline = now + ESC_WAIT_MS
        elif self._unfinished and self._pasted is None:
            self.deadline = now + SEQUENCE_WAIT_MS
        else:
            self.deadline = None
        return [event for event in events if event is not None]

    def expire(self, now: int) -> list[Event]:
        if self.deadline is None or now < self.deadline:
            return []
        lone_esc = self._waits_on_esc
        self.deadline = None
        self._unfinished = b""
        return ["esc"] if lone_esc else []

    @property
    def _waits_on_esc(self) -> bool:
        return self._unfinished in (b"\x1b", b"\x1b\x1b") and self._pasted is None

    def _ends_a_lost_paste(self, data: bytes, now: int) -> bool:
        """Whether this is a lone key, so long after the rest that the paste's end must be lost."""
        could_be_the_end = _PASTE_END.startswith((self._unfinished + data)[: len(_PASTE_END)])
        is_a_key = len(data) <= _LONGEST_KEY and not could_be_the_end
        wait = ESC_WAIT_MS if data == _CTRL_C else LOST_PASTE_MS
        return is_a_key and now > self._pasted_at + wait

    def _sequence(self, body: str) -> Input | None:
        if body == "[200~":
            self._pasted = bytearray()
            return None
        if self._pasted is not None and body != "[0n":
            if body != "[201~":
                return None
            pasted = self._pasted
            self._pasted = None
            if len(pasted) > _MAX_PASTE:
                return Paste("", is_too_long=True)
            return Paste(pasted.decode(errors="ignore"))
        if body.startswith(("[<", "[M")):
            return _click(body)
        if body.startswith("[["):  # The Linux console sends its function keys like this.
            return None
        return _SEQUENCES.get(body) or _BY_LAST_LETTER.get(body[-1])


def key_for(char: str) -> Event | None:
    # Persian and Indian names are typed with joiners.
    if char.isprintable() or char in "\u200c\u200d":
        return char
    return _CONTROL_KEYS.get(char)


def _click(body: str) -> Click | None:
    """A press or a drag of the left or the right button, in either of xterm's encodings."""
    if found := re.fullmatch(r"\[<(\d+);(\d+);(\d+)M", body):
        button, x, y = map(int, found.groups())
    elif body.startswith("[M") and len(body) == len("[Mbxy"):
        button, x, y = (ord(char) - ord(" ") for char in body[2:])
    else:
        return None
    if button & ~(_RIGHT_BUTTON | _MOTION):
        return None
    return Click(
        x - 1, y - 1, is_right=bool(button & _RIGHT_BUTTON), is_drag=bool(button & _MOTION)
    )
