"""Rooms on a fake clock: their referees run in this process, turn by turn with the apps."""

import select

from harness.driver import Driver
from termgames.games import GAMES
from termgames.rooms.client import lobby
from termgames.rooms.referee.referee import Opening, Referee
from termgames.session.venue import Venue

TICK_MS = 50


class Login(Venue):
    """Somebody with a login of their own."""

    def __init__(self, login):
        self._login = login

    def name(self, settings):
        return self._login


class Evening:
    def __init__(self, home, monkeypatch):
        self.home = home
        self.ms = 1_000_000
        self.referees = []
        self.apps = []
        self.frozen = set()  # These apps and referees stand still, as if stopped.
        monkeypatch.setattr(lobby, "start_referee", self._start_referee)
        monkeypatch.setattr(lobby, "wait_for_answer", self._wait_for_answer)

    @property
    def referee(self):
        return self.referees[-1]

    def enter(self, name, *argv, home=None, venue=None, **settings):
        self.apps.append(Driver(home or self.home, *argv, venue=venue or Login(name), **settings))
        self.wait(0)
        return self.apps[-1]

    def wait(self, ms):
        """Let time pass for everybody."""
        for step in 0, 0, *[TICK_MS] * (ms // TICK_MS):
            self.ms += step
            self._turn_referees()
            for app in self.apps:
                app.terminal.time += step
                if app.running and app not in self.frozen and self._is_due(app):
                    app.step()
        return self

    def until(self, condition, most_ms=400_000):
        give_up = self.ms + most_ms
        while not condition():
            assert self.ms < give_up, "\n".join(app.screen for app in self.apps)
            self.wait(TICK_MS)
        return self

    def get_ready(self, *apps):
        self.wait(750)
        for app in apps:
            app.press("enter")
        return self.wait(0)

    def close(self):
        for app in self.apps:
            app.close()
        for referee in self.referees:
            referee.close()

    def _is_due(self, app):
        sockets = [each for screen in app.app.stack for each in screen.sockets]
        is_late = app.deadline is not None and app.deadline <= app.terminal.time
        return is_late or (sockets and select.select(sockets, [], [], 0)[0])

    def _turn_referees(self):
        for referee in [each for each in self.referees if each not in self.frozen]:
            sockets = referee.server.sockets
            referee.turn(select.select(sockets, [], [], 0)[0] if sockets else [])
            if not referee.is_open:
                referee.close()
                self.referees.remove(referee)

    def _start_referee(self, *opening):
        games = {spec.name: spec for spec in GAMES}
        self.referees.append(referee := Referee(Opening(*opening), games, lambda: self.ms / 1000))
        return referee.listener.id if referee.listener else "", referee.invite

    def _wait_for_answer(self, sockets, seconds):
        self._turn_referees()
        return bool(select.select(sockets, [], [], 0.001)[0])
