"""A daily round's medals: their targets, and the chase for the next one during play."""

from termgames.drawing.style import GREY, MUTED, PLAIN, PRIZE, Color, Style
from termgames.engine.game import Game
from termgames.engine.spec import DAILY_EDITION, GameSpec, Twist
from termgames.engine.view import View
from termgames.i18n import N_, _
from termgames.play.round import Aim
from termgames.store.rounds import Listing
from termgames.text import sentence

NO_MEDAL, BRONZE, SILVER, GOLD = range(4)
MEDALS = N_("no medal"), N_("bronze"), N_("silver"), N_("gold")
MEDAL_STYLES = PLAIN, Style(Color(130, "red"), bold=True), Style(GREY, bold=True), PRIZE
NEWS_MS = 2500


def twist_of(spec: GameSpec, day: str, result: Listing | None) -> Twist:
    """What a day's round was like when it was played, or else what it is like now."""
    return spec.twist(day, result.table.edition if result else DAILY_EDITION)


def medal(spec: GameSpec, day: str, result: Listing) -> int:
    """Only a first try with no hint earns a medal."""
    if not result.ranked:
        return NO_MEDAL
    return twist_of(spec, day, result).medal(result.score, result.outcome)


def points(spec: GameSpec, twist: Twist, score: int) -> str:
    return spec.mode_of(twist.choices).score_in_words(score)


def target(spec: GameSpec, twist: Twist, medal: int) -> str:
    """What a medal takes, in words."""
    score = twist.targets[medal - 1]
    return twist.target_in_words(score) if twist.target_in_words else points(spec, twist, score)


def targets(spec: GameSpec, twist: Twist) -> str:
    takes = [target(spec, twist, medal) for medal in (BRONZE, SILVER, GOLD)]
    if not twist.target_in_words:  # The unit is said only once.
        takes[:2] = map(str, twist.targets[:2])
    text = ", ".join(f"{_(name)} {what}" for name, what in zip(MEDALS[1:], takes, strict=True))
    return _("win, with {targets}", targets=text) if twist.needs_a_win else text


class Chase:
    """Follows a round, and says which medal is next, or that one has just been won or lost."""

    def __init__(self, twist: Twist) -> None:
        self._twist = twist
        self._next: int | None = None
        self._news: Aim | None = None
        self._news_until = 0

    def aim(self, view: View[Game], now: int) -> Aim:
        if view.game.assisted:
            return Aim(sentence(_(MEDALS[NO_MEDAL])), MUTED)
        medal, distance = self._next_medal(view)
        if self._next is not None and medal != self._next:
            self._news = self._news_of(view, self._next, medal)
            self._news_until = now + NEWS_MS
        self._next = medal
        if self._news and now < self._news_until:
            return self._news
        if medal > GOLD:
            return Aim(self._cheer(GOLD), MEDAL_STYLES[GOLD])
        return Aim(
            ": ".join(filter(None, (sentence(_(MEDALS[medal])), distance))), MEDAL_STYLES[medal]
        )

    def _next_medal(self, view: View[Game]) -> tuple[int, str]:
        """The medal to go for, and how far off it is. Once gold is won, it is one above gold."""
        in_order = (GOLD, SILVER, BRONZE) if view.scores_at_the_end else (BRONZE, SILVER, GOLD)
        for medal in in_order:
            if distance := view.distance_to(self._twist.targets[medal - 1]):
                return medal, distance
        return NO_MEDAL if view.scores_at_the_end else GOLD + 1, ""

    def _news_of(self, view: View[Game], before: int, medal: int) -> Aim | None:
        if view.scores_at_the_end and medal < before:
            text = _("{medal} is out of reach", medal=sentence(_(MEDALS[before])))
            return Aim(text, MEDAL_STYLES[before], is_news=True)
        if not view.scores_at_the_end and medal > before:
            return Aim(self._cheer(medal - 1), MEDAL_STYLES[medal - 1], is_news=True)
        return None  # A move has been taken back.

    def _cheer(self, medal: int) -> str:
        name = sentence(_(MEDALS[medal]))
        return _("{medal}, if you win!", medal=name) if self._twist.needs_a_win else f"{name}!"
