"""A round being played: its scene, its tips and its screen."""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Generator, Sequence
from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import MUTED, PRIZE, SELECTED, inverted
from termgames.engine import keys
from termgames.engine.game import Game
from termgames.engine.keys import XRAY, Control
from termgames.engine.simulation import RESIGN
from termgames.engine.timeline import reach_for
from termgames.engine.view import Action, Tip
from termgames.engine.view import Controls as ViewControls
from termgames.engine.work import Work
from termgames.i18n import N_, _
from termgames.play.round import Round, features_of
from termgames.play.scene import Scene
from termgames.session import Session
from termgames.terminal.events import Click
from termgames.text import fit, wrap
from termgames.ui.screen import (
    NEAR_STEP_MS,
    Controls,
    Navigation,
    Pop,
    Push,
    Replace,
    Screen,
    Unchanged,
    Wait,
)

SETTING = "tips"
SHOWN_MS = 4500


class Tips:
    """The tips of one round, of those that the player has not had yet."""

    def __init__(self, session: Session, tips: Sequence[Tip[Game]]) -> None:
        self._settings = session.settings
        self.text = ""
        self._until = 0
        self._unseen = [tip for tip in tips if tip.name not in self._seen]

    def update(self, game: Game, now: int) -> None:
        """Put the next tip that applies in `text`, once the last one has had its time."""
        if now < self._until:
            return
        self.text = ""
        if tip := next((tip for tip in self._unseen if tip.applies(game)), None):
            self.text = _(tip.text)
            self._until = now + SHOWN_MS
            self._unseen.remove(tip)
            self._settings.set(SETTING, [*self._seen, tip.name])

    @property
    def _seen(self) -> list[str]:
        seen = self._settings.get(SETTING)
        return seen if isinstance(seen, list) else []


# A running round comes back with this countdown.
COUNT_MS = 500
COUNTS = 3
HELD_MS_PER_PAUSE = 1000  # A link that holds the clock still for this long has made a pause.
THINKING_MS_PER_PAUSE = 5000


class PlayScreen(Screen):
    def __init__(self, round: Round) -> None:
        super().__init__(round.session)
        self.round = round
        self._driver = round.driver
        self._simulation = round.simulation
        self._timeline = round.driver.timeline
        self.help_on = (round.spec, round.mode)
        self._scene = Scene(round.simulation, round.title, round.ghost)
        self._scene.view.seats = tuple(keyboard.number for keyboard in round.keyboards)
        self._tips = Tips(self.session, self._scene.view.tips)
        self._pause_on_entry = round.resumed and round.mode.timed
        self._last_tick = 0
        self._held_until = 0
        self._time_held = 0
        self._covered_at: int | None = None
        self._audience = features_of(self.session).audience(round)
        self._origin_controls = round.controls()
        self._view_controls: ViewControls = ()
        self._acting_controls: Controls = ()
        # The footer tells whoever is stuck on a daily puzzle how to get on with the day.
        self._can_get_stuck = bool(round.day) and not round.mode.timed
        self._own_controls = [
            keys.PAUSE.does(self._pause, "" if self._can_get_stuck else None),
            keys.BACK.unlisted.does(self._pause),
            *([XRAY.does(self._ask_for_xray, "")] if round.mode.code.xray else []),
            keys.RESTART.does(self._ask_to_restart, ""),
            keys.HELP.does(self._help),
            keys.LEAVE.does(self._leave),
        ]

    @property
    def sockets(self) -> Sequence[int]:
        return self._audience.sockets()

    def serve(self, ready: Container[int]) -> None:
        self._audience.serve(ready)

    def close(self) -> None:
        self._audience.close()

    def enter(self, now: int) -> Navigation:
        if self._covered_at is not None and self.round.clock_counts:
            # Where the score is for thinking, a long pause is worth many short ones.
            is_thinking = self._simulation.game.scores_time
            self.round.pauses += 1
            if is_thinking:
                self.round.pauses += (now - self._covered_at) // THINKING_MS_PER_PAUSE
        self._time_held = self.link.time_held
        self._covered_at = None
        self._last_tick = now
        if self._pause_on_entry:
            self._pause_on_entry = False
            return self._pause()
        self._held_until = now + COUNTS * COUNT_MS if self._timeline.wake_at is not None else 0
        return self._after_change()

    def tick(self, now: int) -> Navigation:
        self.round.keyboards[0].reach = reach_for(self.link.slowest_round_trip)
        self._scene.view.round_trip = self.link.round_trip
        if self.link.time_held >= self._time_held + HELD_MS_PER_PAUSE:
            self._time_held += HELD_MS_PER_PAUSE
            self.round.pauses += 1
        self._driver.elapse(max(0, now - max(self._last_tick, self._held_until)))
        self._last_tick = now
        return self._after_change()

    def interrupt(self) -> Navigation:
        self._save_for_later()
        is_running = self._simulation.mode.timed and self._simulation.begun
        return self._pause() if is_running else None

    def controls(self) -> Controls:
        view = self._scene.view
        return [
            *self._origin_controls,
            *([keys.PAUSE.does(self._pause, N_("later"))] if self._can_get_stuck else []),
            *self._steering(view.controls()),
            *view.toggles(),
            *self._own_controls,
        ]

    def pasted(self, text: str) -> Navigation:
        """The round is saved first, and a running one comes back paused."""
        opening = features_of(self.session).open_paste(self.session, text)
        if isinstance(opening, Wait):
            opening.task.poll()  # Text with no code in it fails here, and the round goes on.
        self._pause_on_entry = self.live
        self._cover()
        return opening

    def clicked(self, target: Callable[[], object], click: Click) -> Navigation:
        if click.is_right or click.is_drag:
            return None
        action = target()
        return self._act(action if isinstance(action, str) else None)

    def draw(self, canvas: Canvas) -> None:
        best = self.round.best_before
        aim = self.round.aim(self._scene.view, self._last_tick)
        corner = ""
        if aim:
            corner = aim.text
        elif best is not None:
            corner = _("Best {score}", score=self.round.mode.short_score(best))
        if watchers := self._audience.watchers:
            corner = f"{_('{count} watching', count=watchers)}  {corner}".rstrip()
        is_running = self._covered_at is None and not self._counts_left
        briefing: Sequence[str] = ()
        if not self._simulation.begun and self._covered_at is None:
            briefing = wrap(self.round.briefing, canvas.width)
        # The briefing takes the header's row. If it needs more, the round makes way.
        below = canvas.region(0, max(0, len(briefing) - 1), canvas.width, canvas.height)
        corner_style = aim.style if aim else MUTED
        self._card_area = self._scene.draw(below, corner, int(is_running), corner_style)
        if self._covered_at is not None and self._is_board_hidden:
            board = canvas.region(0, 1, canvas.width, canvas.height)
            board.draw_cached(_draw_nothing)
            self._card_area = board.middle(26, 11)
        if self._tips.text and self._covered_at is None:
            canvas.bar(0, fit(self._tips.text, canvas.width), SELECTED)
        if aim and aim.is_news:
            canvas.bar(0, fit(aim.text, canvas.width), inverted(aim.style))
        for y, line in enumerate(briefing):
            canvas.bar(y, line, SELECTED)
        if self.live and self._counts_left:
            canvas.bar(0, _("Get ready: {count}", count=self._counts_left), inverted(PRIZE))

    @property
    def _is_board_hidden(self) -> bool:
        simulation = self._simulation
        return self.round.clock_counts and (simulation.begun or simulation.game.scores_time)

    @property
    def _counts_left(self) -> int:
        return max(0, math.ceil((self._held_until - self._last_tick) / COUNT_MS))

    def _steering(self, of_view: ViewControls) -> Controls:
        """The view's controls, made to act. Most views give the same ones for every frame."""
        if of_view is not self._view_controls:
            self._view_controls = of_view
            self._acting_controls = [self._acting(each) for each in of_view]
        return self._acting_controls

    def _acting(self, control: Control[Action | Work[Action]]) -> Control[Navigation]:
        """A view's control, made to act on the round. A hint that has a cost asks first."""
        acting = control.then(self._act)
        if control.command is not self._scene.view.hint_key:
            return acting
        return control.command.each(lambda name: self._ask_for_help(partial(acting.run, name)))

    def _ask_for_help(self, give_it: Callable[[], Navigation]) -> Navigation:
        if cost := self.round.cost_of_help:
            return self._ask(
                _("Take the help?"), cost, _("Yes, help me"), give_it, _("No, I will manage")
            )
        return give_it()

    def _ask(
        self, question: str, cost: str, yes: str, then: Callable[[], Navigation], no: str = ""
    ) -> Navigation:
        from termgames.ui.dialogs import ConfirmScreen

        return self._open_over(ConfirmScreen(self.session, question, cost, yes, then, no))

    def _act(self, action: Action | Work[Action]) -> Navigation:
        if isinstance(action, Generator):
            return Wait(action, self._act)
        if not action:
            return self._after_change()
        seat, text = (0, action) if isinstance(action, str) else action
        wake_at = self.wake_at
        self._held_until = 0
        has_rewound = self._driver.act(text, seat, self.seen_at)
        if (navigation := self._after_change()) is not None:
            return navigation
        # A turn shows with the step that takes it, so it needs no frame of its own.
        is_step_near = wake_at is not None and wake_at - self._last_tick <= NEAR_STEP_MS
        if is_step_near and wake_at == self.wake_at and not has_rewound:
            return Unchanged()
        return None

    def _after_change(self) -> Navigation:
        self._audience.serve()
        timeline = self._timeline
        due = self._timeline.wake_at
        self._scene.follow(timeline.shown)
        if not self._simulation.over:
            self._tips.update(timeline.shown.game, self._last_tick)
        if due is not None and not timeline.reach:
            due = self._scene.view.frame_time(due)
        self.moment = None if due is None else (timeline.now, due)
        self.live = due is not None
        self.wake_at = None if due is None else self._last_tick + due - timeline.now
        if self._counts_left:
            self.wake_at = self._held_until - (self._counts_left - 1) * COUNT_MS
        if self._audience.is_behind and self.wake_at is None:
            self.wake_at = self._last_tick + COUNT_MS
        if self._simulation.over:
            self.session.exit_messages.pop("saved", None)
            self.round.note_end()
            return Replace(features_of(self.session).results_screen(self.round, self._scene))
        return None

    def _save(self) -> None:
        self._driver.save()
        self._scene.follow(self._simulation)

    def _cover(self) -> None:
        self._save()
        self._covered_at = self._last_tick
        self._held_until = 0

    def _open_over(self, screen: Screen) -> Navigation:
        self._cover()
        return Push(screen)

    def _pause(self) -> Navigation:
        from termgames.play.overlays import PauseScreen

        restart = self._ask_to_restart
        xray = self._ask_for_xray if self.round.mode.code.xray else None
        is_stored = self.round.policy.stored and self._simulation.begun
        more = (
            {_("Later"): self._put_off, _("Give up"): self._ask_to_give_up}
            if self.round.day
            else {}
        )
        pause = PauseScreen(
            self.session,
            lambda: self._card_area,
            restart,
            self._leave,
            xray,
            self.help,
            is_stored,
            more,
        )
        return self._open_over(pause)

    def _put_off(self) -> Navigation:
        """Save a daily round, and go on to the day's next."""
        self._save_for_later()
        return Wait(features_of(self.session).after_daily(self.round), Replace)

    def _ask_to_give_up(self) -> Navigation:
        cost = _("This round ends here, as a loss.") + " " + _("Only your first try counts.")
        return self._ask(_("Give up?"), cost, _("Yes, give up"), self._give_up)

    def _give_up(self) -> Navigation:
        self._driver.settle()
        self._driver.act(RESIGN)
        return self._after_change()

    def _ask_for_xray(self) -> Navigation:
        return self._ask_for_help(self._open_xray) if self._simulation.begun else self._open_xray()

    def _open_xray(self) -> Navigation:
        from termgames.play.overlays import XRayScreen

        self._driver.settle()
        self._pause_on_entry = self._timeline.wake_at is not None
        if self._simulation.begun:
            self._driver.note_assistance()
            self.round.write()
        return self._open_over(XRayScreen(self.session, self._simulation))

    def _help(self) -> Navigation:
        self._pause_on_entry = self.live
        self._cover()
        return self.help()

    def _save_for_later(self) -> None:
        self._save()
        if self.round.receipt and not self.round.receipt.closed_elsewhere:
            self.session.exit_messages["saved"] = _("Your round is saved: Continue brings it back.")

    def _leave(self) -> Navigation:
        self._save_for_later()
        return Pop()

    def _ask_to_restart(self) -> Navigation:
        if not self.round.at_stake:
            return self._restart()
        cost = _("This round ends here, as a loss.")
        if self.round.day:
            cost += " " + _("Only your first try counts.")
        return self._ask(_("Restart?"), cost, _("Yes, restart"), self._restart)

    def _restart(self) -> Navigation:
        self._driver.settle()
        if self._simulation.begun:
            self._driver.act(RESIGN)
            self.session.exit_messages.pop("saved", None)
        return play(self.round.again(), Replace)


def play(
    starting: Work[Round], how: Callable[[Screen], Navigation] = Push, title: str = N_("Thinking")
) -> Navigation:
    """Open a round, once the work that it starts with is done."""
    return Wait(starting, lambda round: how(PlayScreen(round)), title)


def _draw_nothing(canvas: Canvas) -> None:
    """Leave a region blank."""
