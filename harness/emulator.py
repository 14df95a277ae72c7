"""pyte, with the parts of xterm that ncurses uses and pyte lacks."""

import pyte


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
