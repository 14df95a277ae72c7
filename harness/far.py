"""A terminal at the end of a slow link, on the fake clock."""

from collections import deque

from harness.driver import FakeTerminal


class FarTerminal(FakeTerminal):
    """Frames and keys each take a while, and stay in order. The real `Link` times them."""

    def __init__(self, *arguments, delay):
        super().__init__(*arguments)
        self._delay = delay  # It gives the milliseconds for one trip, in one direction.
        self.frames = deque()  # Each is (when it shows, its moment, whether it is answered).
        self.inputs = deque()  # Each is (when it arrives, a key or None for an answer).

    def show(self, canvas, moment=None):
        super().show(canvas)
        is_asked = self.link.ask_after_frame(4, self.time, bool(moment), moment)
        after = self.frames[-1][0] if self.frames else 0
        self.frames.append((max(after, self.time + self._delay()), moment, is_asked))

    def send(self, *keys):
        """Several keys go in one packet, and so arrive together."""
        after = self.inputs[-1][0] if self.inputs else 0
        arrives = max(after, self.time + self._delay())
        self.inputs.extend((arrives, key) for key in keys)


def play(app, keys_for, until_ms, on_frame=lambda: None):
    """Run the app.
    `keys_for(moment)` gives the keys that a frame leads to, each with the milliseconds until then.
    """
    terminal = app.terminal
    hand = deque()
    while terminal.time < until_ms and not app.simulation.over:
        times = [queue[0][0] for queue in (terminal.frames, terminal.inputs, hand) if queue]
        terminal.time = max(terminal.time, min([*times, app.deadline or until_ms]))
        if hand and hand[0][0] <= terminal.time:
            terminal.send(hand.popleft()[1])
        elif terminal.frames and terminal.frames[0][0] <= terminal.time:
            _when, moment, is_asked = terminal.frames.popleft()
            keys = keys_for(moment)
            terminal.send(*([None] if is_asked else []), *(key for wait, key in keys if not wait))
            hand.extend((terminal.time + wait, key) for wait, key in keys if wait)
        elif terminal.inputs and terminal.inputs[0][0] <= terminal.time:
            if key := terminal.inputs.popleft()[1]:
                app.press(terminal.link.stamped(key, terminal.time))
            else:
                terminal.link.answered(terminal.time)
        elif app.deadline:
            app.step()
        on_frame()
    return app
