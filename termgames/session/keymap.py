"""Which keys a player has given to which bindings."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TypeVar

from termgames.engine.keys import ARROWS, GENERAL, IN_A_ROUND, MOVE, XRAY, Binding, Command, Control
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import N_, _

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
# The letters are in the order of the Latin keys above. A space is a key with no letter.
_LAYOUTS = {
    "Russian": "йцукенгшщзфывапролдячсмить",
    "Ukrainian": "           і              ",
    "Belarusian": "        ў                 ",
    "Greek": " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "Hebrew": " 'קראטוןםפשדגכעיחלךזסבהנמצ",
    "Arabic": "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",
    "Persian": "            ی      ظطز ذدپ",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
    "Thai": "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",
}
LATIN_POSITION = {
    letter: latin
    for letters in _LAYOUTS.values()
    for letter, latin in zip(letters, _LATIN, strict=True)
    if letter != " "
} | {"؟": "?"}


T = TypeVar("T")

PRESETS: dict[str, dict[str, list[str]]] = {
    N_("Standard"): {},
    "AZERTY": {
        "up": ["z", "k", "8"], "left": ["q", "h", "4"], "leave": ["x"], "xray": ["b"],
        "second-up": ["z"], "second-left": ["q"],
    },
    "Dvorak": {
        "up": [",", "8"], "left": ["a", "4"], "down": ["o", "2"], "right": ["e", "6"],
        "options": ["s"], "step-back": ["w"],
        "second-up": [","], "second-down": ["o"], "second-right": ["e"],
    },
}  # fmt: skip
MOST_KEYS = 3  # A binding has no more keys of the player's own.
_RESERVED = frozenset({"left", "up", "down", "right", "enter", "esc", "backspace"})
_KNOWN_AS = {frozenset(name.lower()): name for name in ("WASD", "hjkl", "ZQSD")}
_CAPTIONS = {
    "left": "←", "up": "↑", "down": "↓", "right": "→", "enter": "Enter", "esc": "Esc",
    "tab": "Tab", " ": N_("Space"), "backspace": "Backspace", "delete": "Del", "home": "Home",
    "end": "End", "pageup": "PgUp", "pagedown": "PgDn", "ctrl-s": "Ctrl-S",
}  # fmt: skip


class Keymap:
    """A player's keys. It never changes: rebinding gives a new one."""

    def __init__(self, stored: object = None) -> None:
        self.custom: dict[str, list[str]] = {}
        if not isinstance(stored, dict):
            return
        for name, keys in stored.items():
            if isinstance(keys, list) and keys and all(map(_can_be_bound, keys)):
                self.custom[name] = keys[:MOST_KEYS]

    def keys(self, binding: Binding) -> tuple[str, ...]:
        return *binding.fixed, *self.custom.get(binding.name, binding.keys)

    def find(self, controls: Sequence[Control[T]], key: str) -> tuple[Control[T], str] | None:
        """The first control that has the key, or else the Latin key in the same place.

        A key that the player has bound comes before another control's default.
        """
        for wanted in key.lower(), LATIN_POSITION.get(key.lower()):
            found = [
                (control, binding.name)
                for control in controls
                for binding in control.command.bindings
                if wanted in self.keys(binding)
            ]
            if found:
                own = (each for each in found if self.custom.get(each[1]) == [wanted])
                return next(own, found[0])
        return None

    def caption(self, command: Command) -> str:
        """A command's keys, as a footer shows them."""
        return _joined([self.keys(binding)[0] for binding in command.bindings])

    def captions(self, command: Command) -> str:
        """A command's keys for the help: each binding's first, and then each one's second."""
        layers = zip_longest(*map(self.keys, command.bindings), fillvalue="")
        whole_layers = [_joined(keys) for keys in layers if all(keys)]
        has_many_bindings = len(command.bindings) > len(ARROWS)
        most = 1 if has_many_bindings else MOST_KEYS
        return " ".join(whole_layers[:most])

    def rebound(self, binding: Binding, key: str, others: Iterable[Binding]) -> Keymap:
        """A keymap in which the binding has this key. Raises BadInput if the key is not free."""
        key = key.lower()
        if not _can_be_bound(key):
            raise BadInput(_("{key} cannot be given another job", key=caption(key)))
        for other in others:
            can_meet = not (other.scope and binding.scope) or other.scope == binding.scope
            is_theirs_alone = key in self.keys(other) and key not in self.keys(binding)
            if can_meet and is_theirs_alone:
                raise BadInput(_("{key} is taken by '{job}'", key=caption(key), job=_(other.label)))
        return Keymap(self.custom | {binding.name: [key]})


def caption(key: str) -> str:
    return _(_CAPTIONS[key]) if key in _CAPTIONS else key


def _can_be_bound(key: object) -> bool:
    is_key = isinstance(key, str) and (key in _CAPTIONS or (len(key) == 1 and key.isprintable()))
    return is_key and key not in _RESERVED


def _joined(keys: Sequence[str]) -> str:
    if known := _KNOWN_AS.get(frozenset(keys)):
        return known
    captions = list(map(caption, keys))
    return ("" if all(len(each) == 1 for each in captions) else " ").join(captions)


def every_binding(games: Iterable[GameSpec]) -> list[Binding]:
    commands = MOVE, XRAY, *IN_A_ROUND, *GENERAL, *(each for spec in games for each in spec.keys)
    return list(dict.fromkeys(binding for each in commands for binding in each.bindings))
