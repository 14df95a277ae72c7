"""The screens that other screens lead to. Each is loaded only when it is first opened."""

from collections.abc import Callable
from functools import partial

from termgames.lazy import Lazy
from termgames.ui.screen import Screen

Route = Callable[..., Screen]
_screen = partial(Lazy, __package__)

menu: Route = _screen(".menu.title:MenuScreen")
welcome: Route = _screen(".menu.welcome:WelcomeScreen")
modes: Route = _screen(".menu.modes:ModesScreen")
options: Route = _screen(".menu.options:OptionsScreen")
play_at_once: Route = _screen(".menu.quick_start:play_at_once")
play: Route = _screen(".play.playing:PlayScreen")
pause: Route = _screen(".play.pause:PauseScreen")
xray: Route = _screen(".play.xray:XRayScreen")
results: Route = _screen(".mode_screens:results_screen")
daily: Route = _screen(".daily.day:DailyScreen")
scores: Route = _screen(".scores.tables:ScoresScreen")
unfinished: Route = _screen(".scores.history:ContinueScreen")
replays: Route = _screen(".scores.history:ReplaysScreen")
settings: Route = _screen(".settings.general:SettingsScreen")
together: Route = _screen(".together.lobby:TogetherScreen")
rejoin: Route = _screen(".together.lobby:rejoin")
open_paste: Route = _screen(".together.lobby:open_paste")
make: Route = _screen(".make.shelf:MakeScreen")
open_code: Route = _screen(".share.opening:open_code")
share_round: Route = _screen(".share.code:share_round")
share_level: Route = _screen(".share.code:share_level")
inbox: Route = _screen(".share.inbox:InboxScreen")
challenge_results: Route = _screen(".share.comparison:ChallengeResultsScreen")
help: Route = _screen(".common.help:HelpScreen")
confirm: Route = _screen(".common.confirm:ConfirmScreen")
progress: Route = _screen(".common.progress:ProgressScreen")
