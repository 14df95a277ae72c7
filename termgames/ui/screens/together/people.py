"""The list of a room's people, with the free seats and what to do next."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import GOOD, MUTED, PLAIN, PRIZE, STRONG
from termgames.engine.view import NOTICEABLE_ROUND_TRIP_MS, round_trip_text
from termgames.i18n import N_, _, ngettext
from termgames.live.messages import RoomState, Status
from termgames.text import fit, width, wrap

STATUSES: dict[Status, str] = {
    "here": N_("not ready"), "ready": N_("ready"), "away": N_("away"),
    "playing": N_("playing"), "watching": N_("watching"),
}  # fmt: skip


def draw_people(box: Canvas, room: RoomState, seats: int) -> None:
    advice = wrap(_advice(room), box.width)[: max(0, box.height - len(room.people))]
    pitch = 2 if 2 * len(room.people) + len(advice) + 1 < box.height else 1
    for index, each in enumerate(room.people[: box.height]):
        y, status = pitch * index + pitch - 1, _(STATUSES[each.status])
        wins = ngettext("{count} win", "{count} wins", each.wins) if room.matches else ""
        is_far = each.round_trip >= NOTICEABLE_ROUND_TRIP_MS and not wins
        middle = round_trip_text(each.round_trip) if is_far else wins
        right = box.width - max(width(_(text)) for text in STATUSES.values())
        name = fit(f"{index + 1} {each.name}", right - width(middle) - 3)
        box.put(0, y, name, STRONG if index == room.you else PLAIN)
        box.put(right - width(middle) - 2, y, middle, PRIZE if each.wins else MUTED)
        box.put(box.width - width(status), y, status, GOOD if each.status == "ready" else MUTED)
    for index in range(len(room.people), min(seats, (box.height - len(advice)) // pitch)):
        box.put(0, pitch * index + pitch - 1, f"{index + 1} {_('free')}", MUTED)
    for y, line in enumerate(advice, box.height - len(advice)):
        box.put(0, y, line, MUTED)


def _advice(room: RoomState) -> str:
    if len(room.people) == 1:
        return _("Wait for a friend, or press Enter to play the computer.")
    if room.people[room.you].status == "ready":
        return _("It starts when everybody is ready.")
    return _("Press Enter when you are ready.")
