"""Measuring a program from outside, through its pty and Linux's /proc."""

import os
import re
import select
import time
from pathlib import Path

from harness.pty_terminal import PtyTerminal
from termgames.terminal.events import REQUEST

FRAME_GAP = 0.01  # seconds of silence that end a frame


class Probe(PtyTerminal):
    """Times raw bytes. Nothing is emulated, so the observer adds next to nothing."""

    def __init__(self, argv, env, size=(80, 24)):
        super().__init__(argv, env, size)
        self.started = time.perf_counter()  # Popen returns once exec has succeeded
        self.reads = []  # (when, how many bytes)
        self._tail = b""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def pump(self, timeout=0.02):
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        data = os.read(self.master, 65536)
        self.reads.append((time.perf_counter(), len(data)))
        self.output += data
        recent = self._tail + data  # a request may be split between two reads
        self._tail = recent[1 - len(REQUEST) :]
        os.write(self.master, b"\x1b[0n" * recent.count(REQUEST))
        return True

    def seconds_until(self, text):
        self.wait_until(lambda: text.encode() in self.output)
        return self.reads[-1][0] - self.started

    def response_time(self, key):
        self.reads.clear()
        sent = time.perf_counter()
        self.send(key).wait_until(lambda: self.reads)
        return self.reads[0][0] - sent

    def frames(self):
        """[when, bytes] for each burst of output."""
        frames = []
        latest = 0
        for when, size in self.reads:
            if when - latest > FRAME_GAP:
                frames.append([when, 0])
            frames[-1][1] += size
            latest = when
        return frames

    def rates(self, seconds, keys=()):
        """Per second: wake-ups, bytes and CPU time, with keys spread over the period."""
        self.reads.clear()
        wakes, cpu = self._counters()
        for key in keys or [""]:
            self.send(key).watch(seconds / max(1, len(keys)))
        wakes_after, cpu_after = self._counters()
        sent = sum(size for _, size in self.reads)
        return (wakes_after - wakes) / seconds, sent / seconds, (cpu_after - cpu) / seconds

    def _counters(self):
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        numbers = [[int(word) for word in thread.read_text().split()] for thread in threads]
        return sum(runs for _, _, runs in numbers), sum(ns for ns, _, _ in numbers) / 1e9


def memory_mib(pid, kind="Rss"):
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return int(re.search(rf"^{kind}:\s+(\d+)", rollup, re.MULTILINE)[1]) / 1024
