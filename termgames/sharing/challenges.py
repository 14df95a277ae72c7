"""A friend's round as a challenge: checking it, playing against it, and answering it."""

from datetime import date, timedelta
from hashlib import sha256
from zlib import crc32

from termgames import days
from termgames.engine.game import Outcome
from termgames.engine.playback import Playback
from termgames.engine.simulation import Simulation
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.play.playing import Scene
from termgames.play.round import Kind, Round, race_against
from termgames.session import Session
from termgames.sharing import codes
from termgames.sharing.codes import Challenge, SharedLevel
from termgames.store.challenges import Challenges
from termgames.store.database import BRIEF_TIMEOUT
from termgames.store.rounds import record_of
from termgames.ui.screen import Screen

DAYS_AHEAD = 31  # A code that hides its day is compared with the daily rounds of this many.


def code_for(
    session: Session,
    name: str,
    simulation: Simulation,
    day: str | None = None,
    answers: int | None = None,
) -> str:
    """The code that makes a finished round a challenge. Raises BadInput if it cannot be one."""
    if not simulation.mode.ranked:
        raise BadInput(_("only a round that is played alone, for a score, can be a challenge"))
    record = simulation.record()
    originals = {option.name: option.original for option in simulation.spec.options}
    options = {key: value for key, value in record.options.items() if value != originals[key]}
    session.database.prepare()
    secret = bytes.fromhex(session.person("codes", by_name=False).key)
    challenge = Challenge(name, record._replace(options=options), day, answers)
    return codes.encode_round(challenge, sha256(secret).digest())


class OpenChallenge:
    """A challenge whose round has been run again, and gives the score that it claims."""

    def __init__(self, session: Session, challenge: Challenge, theirs: Simulation) -> None:
        self._session, self._challenge, self.theirs = session, challenge, theirs
        self.name, self.code, self.is_signed = (
            challenge.name,
            challenge.code,
            bool(challenge.sender),
        )
        self._store = Challenges(session.database, session.player)
        # Up to version 3, tallies were between names, and an arcade's players had none there.
        self._own_name = "" if session.venue.shared else session.name

    @property
    def tally(self) -> tuple[int, int]:
        """The wins and the losses against this sender, on top of those stored under their name."""
        by_name = self._store.tally(self._own_name, self.name)
        by_key = self._store.tally(*self._identities)
        return by_name[0] + by_key[0], by_name[1] + by_key[1]

    def own_round(self) -> Simulation | None:
        """The round that the player has already played on this board, if it is theirs to compare.

        That is so for a reply, and for today's daily round. Raises BadInput for a daily round that
        must not be seen yet.
        """
        session, record, answers = self._session, self._challenge.record, self._challenge.answers
        listing = (
            None if answers is None else session.rounds.like(record.game, record.seed, answers)
        )
        if day := self._daily_to_come():
            if day > days.today():
                raise BadInput(
                    _("that is the daily round of {day}, which has not come yet", day=day)
                )
            listing = session.dailies.first_try(record.game, day)
            if not (listing and listing.outcome):
                raise BadInput(_("that is today's daily round: play it first, and then compare"))
        if listing is None:
            return None
        return Playback(record_of(session.database, listing), session.games).to_end()

    def new_round(self) -> Work[Round]:
        round = yield from race_against(self._session, self._challenge.record, Kind.CHALLENGE)
        assert isinstance(round, ChallengeRound)
        round.challenge, round.challenge_code = self, self.code
        if not round.mode.timed:  # With no clock, a ghost would give the solution away.
            round.ghost = None
        return round

    def playback(self) -> Playback:
        return Playback(self._challenge.record, self._session.games)

    def outcome_for(self, own: Simulation) -> Outcome:
        mine, theirs = own.game.merit, self.theirs.game.merit
        return "win" if mine > theirs else "loss" if mine < theirs else "draw"

    def count(self, own: Simulation) -> None:
        record = self._challenge.record
        board = f"{record.game} {record.seed} {crc32(repr(record.options).encode())}"
        if self.is_signed and not self._store.has_counted(self._own_name, self.name, board):
            self._store.count(*self._identities, board, self.outcome_for(own))

    def reply(self, own: Simulation) -> str:
        return code_for(
            self._session, self._session.name, own, self._challenge.day, self.theirs.game.score
        )

    @property
    def _identities(self) -> tuple[str, str]:
        """Who the player and the sender are. Both are longer than any name."""
        own = self._session.person("codes", by_name=False).identity
        return own, f"key {self._challenge.sender or '-' * 64}"

    def _daily_to_come(self) -> str | None:
        """Today or a later day, if this is that day's daily round here."""
        session, record, day = self._session, self._challenge.record, self._challenge.day
        if day and day > days.today():
            return day
        today = date.fromisoformat(days.today())
        coming = (str(today + timedelta(ahead)) for ahead in range(DAYS_AHEAD))
        seed_of = session.venue.daily_seed
        return next(
            (d for d in coming if seed_of(record.game, d, session.database) == record.seed), None
        )


def checking(session: Session, challenge: Challenge | SharedLevel) -> Work[OpenChallenge]:
    """Run a challenge's round again. Raises BadInput unless it gives the score that it claims."""
    assert isinstance(challenge, Challenge)
    playback = yield from Playback.opening(challenge.record, session.games)
    if not playback.simulation.mode.ranked:
        raise BadInput(_("only a round that is played alone, for a score, can be a challenge"))
    yield from playback.playing()
    if flaw := playback.flaw():
        raise BadInput(_("that code's score is not true: {flaw}", flaw=flaw))
    return OpenChallenge(session, challenge, playback.simulation)


class ChallengeRound(Round):
    challenge: OpenChallenge

    @property
    def title(self) -> str:
        score = self.mode.score_in_words(self.challenge.theirs.game.score)
        return _("Beat {name}: {score}", name=self.challenge.name, score=score)

    def answering(self, code: str) -> Work[None]:
        self.challenge_code = code
        self.challenge = yield from checking(self.session, codes.decode(code))

    def again(self) -> Work[Round]:
        return self.challenge.new_round()

    def results_screen(self, scene: Scene) -> Screen:
        from termgames.sharing.screens import ChallengeResultsScreen

        return ChallengeResultsScreen(self, scene)

    def write(self, timeout: float = BRIEF_TIMEOUT) -> None:
        super().write(timeout)
        if self.simulation.over:
            self.challenge.count(self.simulation)
