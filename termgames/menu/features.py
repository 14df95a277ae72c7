"""Joining the features to the rounds that they add to. Each is imported when it is first used."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termgames.engine.work import Work

if TYPE_CHECKING:
    from termgames.engine.levels import Level
    from termgames.engine.spec import GameSpec, Mode
    from termgames.play.round import Audience, Kind, Round
    from termgames.play.scene import Scene
    from termgames.session import Session
    from termgames.ui.screen import Navigation, Screen


class AllFeatures:
    def menu(self, session: Session) -> Screen:
        from termgames.menu.title import MenuScreen

        return MenuScreen(session)

    def round_type(self, kind: Kind) -> type[Round]:
        from termgames.play.round import Kind, Round

        if kind in (Kind.DAILY, Kind.PAST):
            from termgames.daily.round import DailyRound

            return DailyRound
        if kind is Kind.CHALLENGE:
            from termgames.sharing.challenges import ChallengeRound

            return ChallengeRound
        if kind in (Kind.TEST, Kind.SHARED):
            from termgames.sharing.levels import LevelRound

            return LevelRound
        return Round

    def results_screen(self, round: Round, scene: Scene) -> Screen:
        from termgames.play.results import ResultsScreen
        from termgames.play.round import Kind

        if round.kind in (Kind.DAILY, Kind.PAST):
            from termgames.daily.screens import DailyResultsScreen

            return DailyResultsScreen(round, scene)
        if round.kind is Kind.CHALLENGE:
            from termgames.sharing.screens import ChallengeResultsScreen

            return ChallengeResultsScreen(round, scene)
        if round.mode.course and round.kind in (Kind.FREE, Kind.SEEDED):
            from termgames.courses.screens import CourseResultsScreen

            return CourseResultsScreen(round, scene)
        return ResultsScreen(round, scene)

    def share_round(self, round: Round) -> Navigation:
        from termgames.sharing.screens import share_round

        return share_round(round)

    def share_level(
        self, session: Session, spec: GameSpec, mode: Mode, level: Level, is_own: bool
    ) -> Navigation:
        from termgames.sharing.screens import share_level

        return share_level(session, spec, mode, level, is_own)

    def day_screen(self, session: Session, day: str) -> Screen:
        from termgames.daily.screens import DayScreen

        return DayScreen(session, day)

    def friends_screen(self, session: Session) -> Screen:
        from termgames.daily.league import FriendsScreen

        return FriendsScreen(session)

    def after_daily(self, round: Round) -> Work[Screen]:
        from termgames.daily.screens import after

        return after(round)

    def open_paste(self, session: Session, text: str) -> Navigation:
        from termgames.menu.pages import open_paste

        return open_paste(session, text)

    def score_table(self, round: Round) -> Screen:
        from termgames.scores.tables import ScoresScreen

        return ScoresScreen(round.session, round.table)

    def audience(self, round: Round) -> Audience:
        from termgames.rooms.client.broadcast import Broadcast

        return Broadcast(round)
