"""Message look-up. Messages are written in English; locale/ holds their translations."""

LANGUAGES = {"en": "English", "pt": "Português"}

_catalog: dict[str, str] = {}


def set_language(language: str) -> None:
    _catalog.clear()
    if language == "pt":
        from termgames.locale import pt

        _catalog.update(pt.MESSAGES)


def _(message: str, /, **values: object) -> str:
    translated = _catalog.get(message, message)
    return translated.format(**values) if values else translated


def N_(message: str) -> str:
    """Mark a message that is declared now and looked up when it is shown."""
    return message
