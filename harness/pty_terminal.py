"""A command in a real pty, with an emulated terminal at the other end."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
import time
from functools import cached_property
from typing import ClassVar

import psutil

from harness.emulator import Screen, Stream

TIMEOUT = 30  # only a failing test waits this long


class PtyTerminal:
    in_use: ClassVar = []

    def __init__(self, argv, env, size=(80, 24), answers=True, controlling=True, cwd=None):
        self.master, self.slave = os.openpty()
        self.emulator = Screen(max(size[0], 80), max(size[1], 24))
        self.emulator.write_process_input = self._answer
        self._stream = Stream(self.emulator)
        self.output = bytearray()
        self.answers = answers
        self.withheld = []
        self.bytes_per_second = None
        self._set_size(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        os.set_blocking(self.master, False)
        self.process = subprocess.Popen(
            argv,
            env=env,
            cwd=cwd,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            start_new_session=True,
            preexec_fn=_control_terminal if controlling else None,
        )
        self.in_use.append(self)

    @cached_property
    def screen(self):
        rows = self.emulator.buffer
        return "\n".join(
            "".join(rows[y][x].data for x in range(self.emulator.columns))
            for y in range(self.emulator.lines)
        )

    def send(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        deadline = time.monotonic() + TIMEOUT
        while data and self.process.poll() is None:
            assert time.monotonic() < deadline, "the program has stopped reading"
            try:
                data = data[os.write(self.master, data) :]
            except BlockingIOError:
                self.pump()
        return self

    def pump(self, timeout=0.02):
        """Take in what has been written. Returns whether there was anything."""
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        data = os.read(self.master, 32 if self.bytes_per_second else 65536)
        if self.bytes_per_second:
            time.sleep(len(data) / self.bytes_per_second)
        self.output += data
        self._stream.feed(data)
        vars(self).pop("screen", None)
        return True

    def watch(self, seconds):
        """Let time pass, where the passing of time is itself under test."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.pump(left)
        return self

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            assert time.monotonic() < deadline, f"timed out on\n{self.screen}"
            self.pump()
            # A real terminal goes on answering while nobody looks at it.
            for other in self.in_use:
                if other is not self and other.master is not None:
                    other.pump(0)
        return self

    def wait_for(self, text):
        return self.wait_until(lambda: text in re.sub(" +", " ", self.screen))

    def wait_gone(self, text):
        return self.wait_until(lambda: text not in self.screen)

    def wait_idle(self):
        """Wait until the program sleeps, and all that it wrote has been taken in."""
        program = psutil.Process(self.process.pid)
        return self.wait_until(
            lambda: program.status() == psutil.STATUS_SLEEPING and not self.pump(0)
        )

    def wait_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        while self.pump(0):
            pass
        return self.process.returncode

    def resize(self, columns, rows):
        self.emulator.resize(rows or 24, columns or 80)
        vars(self).pop("screen", None)
        self._set_size(columns, rows)
        return self

    def release_answers(self):
        self.answers = True
        while self.withheld:
            self.send(self.withheld.pop())

    def unread_input(self):
        """What a shell would get now."""
        modes = termios.tcgetattr(self.slave)
        modes[3] &= ~termios.ICANON
        termios.tcsetattr(self.slave, termios.TCSANOW, modes)
        return os.read(self.slave, 1000) if select.select([self.slave], [], [], 0.1)[0] else b""

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def close(self):
        if self in self.in_use:
            self.in_use.remove(self)
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.slave)
        if self.master is not None:
            self.hang_up()

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def _answer(self, text):
        if self.answers:
            os.write(self.master, text.encode())
        else:
            self.withheld.append(text)


def _control_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
