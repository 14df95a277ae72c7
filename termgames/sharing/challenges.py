"""A friend's round as a challenge: checking it, playing against it, and answering it."""

from datetime import date, timedelta
from functools import cached_property
from zlib import crc32

from termgames import days
from termgames.engine.game import Outcome, fresh_seed
from termgames.engine.levels import MOST_STARS
from termgames.engine.playback import Playback
from termgames.engine.simulation import Simulation
from termgames.engine.spec import Mode
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.play import progress
from termgames.play.round import Kind, Round, new_round, race_against
from termgames.play.scene import Scene
from termgames.session import Session
from termgames.sharing import codes
from termgames.sharing.codes import Challenge, Content
from termgames.sharing.identity import own_keys, signing_secret
from termgames.sharing.levels import has_made, level_of
from termgames.store.challenges import Challenges, Sender
from termgames.store.dailies import ELSEWHERE
from termgames.store.database import BRIEF_TIMEOUT
from termgames.store.rounds import TableKey, record_of

DAYS_AHEAD = 31  # A code that hides its day is compared with the daily rounds of this many.


def code_for(
    session: Session,
    name: str,
    simulation: Simulation,
    day: str | None = None,
    answers: int | None = None,
    is_author: bool = False,
) -> str:
    """The code that makes a finished round a challenge. Raises BadInput if it cannot be one."""
    if not simulation.mode.ranked:
        raise BadInput(_("only a round that is played alone, for a score, can be a challenge"))
    record = simulation.record()
    originals = {option.name: option.original for option in simulation.spec.options}
    options = {key: value for key, value in record.options.items() if value != originals[key]}
    challenge = Challenge(name, record._replace(options=options), day, answers, is_author=is_author)
    return codes.encode_round(challenge, signing_secret(session))


def score_to_beat(simulation: Simulation) -> str:
    """A finished round's score in words. In a puzzle, it is the moves that decide."""
    if is_a_drawn_puzzle(simulation.mode):
        return Scene(simulation, "").view.summary()
    return simulation.mode.score_in_words(simulation.game.score)


def is_a_drawn_puzzle(mode: Mode) -> bool:
    return bool(mode.making) and not mode.timed


def is_unbeatable(simulation: Simulation) -> bool:
    return is_a_drawn_puzzle(simulation.mode) and simulation.game.score == MOST_STARS


def rematch(session: Session, simulation: Simulation, rival: str) -> Work[Round]:
    """A round of the same mode on a new board. A level gives way, as it may be the whole board."""
    spec = simulation.spec
    mode = simulation.mode
    options = simulation.options
    played = TableKey.of(spec, options).settings
    entry = progress.entry_of(spec, played) if mode.course else None
    if entry is not None:
        entry = progress.next_entry(session, spec, entry + 1, mode)
        options = spec.load(progress.choices_for(spec, entry), session.library)
    elif mode.making and level_of(simulation):
        option = mode.making.option
        choice = option.another(fresh_seed(), simulation.game.par)
        level = yield from spec.loading(
            {**spec.choice_of(mode), option.name: choice}, session.library
        )
        options = options.but({option.name: level[option.name]})
    round = yield from new_round(session, spec, options)
    round.rival = rival
    round.briefing = _("Rematch with {name}: play, and press y to send it", name=rival)
    return round


class OpenChallenge:
    """A challenge whose round has been run again, and gives the score that it claims."""

    def __init__(self, session: Session, challenge: Challenge, theirs: Simulation) -> None:
        self._session = session
        self._challenge = challenge
        self.theirs = theirs
        self.name = challenge.name
        self.code = challenge.code
        self.is_signed = bool(challenge.sender)
        self.is_author = challenge.is_author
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
        session = self._session
        record = self._challenge.record
        answers = self._challenge.answers
        listing = None
        if answers is not None:
            listing = session.rounds.like(record.game, record.seed, answers)
        if day := self._daily_to_come():
            if day > days.today():
                raise BadInput(
                    _("that is the daily round of {day}, which has not come yet", day=day)
                )
            listing = session.dailies.first_try(record.game, day)
            if not (listing and listing.outcome):
                raise BadInput(_("that is today's daily round: play it first, and then compare"))
        if listing is None or listing.token == ELSEWHERE:
            return None
        return Playback(record_of(session.database, listing), session.games).to_end()

    @property
    def is_on_own_puzzle(self) -> bool:
        """Whether it solves a puzzle that the player has made, and so need not solve first."""
        level = level_of(self.theirs)
        return is_a_drawn_puzzle(self.theirs.mode) and bool(
            level and has_made(self._session, level)
        )

    def note_sender(self, awaits_answer: bool) -> None:
        """Put the sender on the list of rivals."""
        if self._is_from_a_friend:
            waiting = self.code if awaits_answer and not self._has_counted else None
            self._store.note_sender(
                Sender(self._identities[1], self.name, self.theirs.spec.name, waiting)
            )

    def new_round(self) -> Work[Round]:
        round = yield from race_against(self._session, self._challenge.record, Kind.CHALLENGE)
        assert isinstance(round, ChallengeRound)
        round.answer(self)
        if not round.mode.timed:  # With no clock, a ghost would give the solution away.
            round.ghost = None
        return round

    def playback(self) -> Playback:
        return Playback(self._challenge.record, self._session.games)

    def outcome_for(self, own: Simulation) -> Outcome:
        mine = own.game.merit
        theirs = self.theirs.game.merit
        if mine > theirs:
            return "win"
        if mine < theirs:
            return "loss"
        return "draw"

    def count(self, own: Simulation) -> None:
        if self._is_from_a_friend and not self._has_counted:
            self._store.count(*self._identities, self._board, self.outcome_for(own))
            self.note_sender(awaits_answer=False)

    def reply(self, own: Simulation) -> str:
        return code_for(
            self._session, self._session.name, own, self._challenge.day, self.theirs.game.score
        )

    @property
    def _board(self) -> str:
        record = self._challenge.record
        return f"{record.game} {record.seed} {crc32(repr(record.options).encode())}"

    @property
    def _has_counted(self) -> bool:
        pairs = (self._own_name, self.name), self._identities
        return any(self._store.has_counted(*pair, self._board) for pair in pairs)

    @cached_property
    def _is_from_a_friend(self) -> bool:
        return self.is_signed and self._challenge.sender not in own_keys(self._session)

    @property
    def _identities(self) -> tuple[str, str]:
        """Who the player and the sender are. Both are longer than any name."""
        own = self._session.person("codes", by_name=False).identity
        return own, f"key {self._challenge.sender or '-' * 64}"

    def _daily_to_come(self) -> str | None:
        """Today or a later day, if this is that day's daily round here."""
        session = self._session
        record = self._challenge.record
        day = self._challenge.day
        if day and day > days.today():
            return day
        today = date.fromisoformat(days.today())
        coming = (str(today + timedelta(ahead)) for ahead in range(DAYS_AHEAD))
        seed_of = session.venue.daily_seed
        return next(
            (d for d in coming if seed_of(record.game, d, session.database) == record.seed), None
        )


def checking(session: Session, challenge: Content) -> Work[OpenChallenge]:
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
        if self.challenge.is_author and (level := level_of(self.simulation)):
            return _("{level}, by {name}", level=level["name"], name=self.rival)
        return self.briefing

    def answer(self, challenge: OpenChallenge) -> None:
        self.challenge = challenge
        self.challenge_code = challenge.code
        self.rival = challenge.name
        score = score_to_beat(challenge.theirs)
        if is_unbeatable(challenge.theirs):
            self.briefing = _("Match {name}: {score}", name=challenge.name, score=score)
        else:
            self.briefing = _("Beat {name}: {score}", name=challenge.name, score=score)

    def answering(self, code: str) -> Work[None]:
        self.answer((yield from checking(self.session, codes.decode(code))))

    def again(self) -> Work[Round]:
        return self.challenge.new_round()

    def write(self, timeout: float = BRIEF_TIMEOUT) -> None:
        super().write(timeout)
        if self.simulation.over:
            self.challenge.count(self.simulation)
