"""Message look-up. Messages are written in English; locale/ holds their translations."""

import json
import os

LANGUAGES = {"en": "English", "pt": "Português"}

_catalog: dict[str, str] = {}


def set_language(language: str) -> None:
    _catalog.clear()
    if language != "en":
        path = os.path.join(os.path.dirname(__file__), "locale", f"{language}.json")
        with open(path, encoding="utf-8") as file:
            _catalog.update(json.load(file))


def _(message: str, /, **values: object) -> str:
    translated = _catalog.get(message, message)
    return translated.format(**values) if values else translated


def N_(message: str) -> str:
    """Mark a message that is declared now and looked up when it is shown."""
    return message
