"""A bot's fault in words, and what most likely mends it."""

import json

from termgames.arena.rounds import SeatResult
from termgames.engine.grid import DIRECTIONS
from termgames.engine.record import FAULTS
from termgames.i18n import N_, _
from termgames.text import printable

_CURES = {
    "start": N_("Hand in source code, or a `run` that works on the teacher's computer."),
    "crash": N_(
        "Read its standard error. It must go on reading lines until the input ends, and it can "
        "use only its own files, with no network."
    ),
    "flood": N_("Print one short line for each state, and write no large files."),
    "refused": N_("Read `refused` in the state, and try something else."),
    "memory": N_("Keep less in memory."),
    "children": N_("Start fewer processes."),
}


def fault_in_words(result: SeatResult) -> str:
    return _(FAULTS[result.fault]) + (f": {printable(result.answer)}" if result.answer else "")


def cure_for(result: SeatResult) -> str:
    if result.fault == "junk":
        return _cure_for_junk(result)
    if result.fault != "timeout":
        return _(_CURES[result.fault])
    if result.was_waiting:
        return _(
            "It was waiting. Answer each state as it comes, with an empty line if you have no "
            "move. End the answer with a newline, and flush the output."
        )
    return _("It was still computing. Look for an endless loop, or think less in each move.")


def _cure_for_junk(result: SeatResult) -> str:
    actions = json.loads(result.state)["actions"]
    plain = result.answer.strip("\"'.;").lower()
    is_a_guess = "guess CODE" in actions and plain.startswith("guess ")
    if plain != result.answer and (is_a_guess or plain in (*actions, *DIRECTIONS)):
        return _("Write the action in lower case, with no quotes: {action}", action=plain)
    if "guess CODE" in actions and plain.isdecimal():
        return _("Write the whole action: {action}", action=f"guess {plain}")
    if result.answers == 1:
        return _(
            "Its first line must be its first move. Print no banner and no prompt, or send them "
            "to standard error."
        )
    return _("Print only the action. Send debug prints to standard error.")
