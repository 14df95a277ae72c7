"""pyte, with the parts of xterm that ncurses uses and pyte lacks."""

import pyte

from harness.helpers import BEGIN_UPDATE, END_UPDATE


class Screen(pyte.Screen):
    last_drawn = " "

    def draw(self, data):
        super().draw(data)
        self.last_drawn = data[-1:]

    def repeat(self, count=1):
        super().draw(self.last_drawn * max(1, count))

    def scroll_up(self, count=1):
        self._scroll(count, self.index, edge=1)

    def scroll_down(self, count=1):
        self._scroll(count, self.reverse_index, edge=0)

    def _scroll(self, count, step, edge):
        row = self.cursor.y
        self.cursor.y = (self.margins or (0, self.lines - 1))[edge]
        for _ in range(max(1, count)):
            step()
        self.cursor.y = row


class Stream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}
    _held = b""

    def feed(self, data):
        """Show nothing of a synchronized update until it is whole."""
        data = self._held + data
        start = data.rfind(BEGIN_UPDATE)
        is_unfinished = start > data.rfind(END_UPDATE)
        shown = start if is_unfinished else len(data)
        self._held = data[shown:]
        super().feed(data[:shown])
