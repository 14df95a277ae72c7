"""JSON for settings and table keys. `json` is slow to import, so it gets only the hard cases."""

from termgames.light import Any

_WORDS = {"null": None, "true": True, "false": False}


def dumps(value: Any) -> str:
    """What json.dumps(value, sort_keys=True) gives."""
    match value:
        case None:
            return "null"
        case int():
            return str(value).lower()
        case str() if _needs_no_escape(value):
            return f'"{value}"'
        case list() | tuple():
            return "[" + ", ".join(map(dumps, value)) + "]"
        case dict():
            return "{" + ", ".join(f"{dumps(k)}: {dumps(value[k])}" for k in sorted(value)) + "}"
    import json

    return json.dumps(value)


def loads(text: str | bytes) -> Any:
    match text:
        case str() if text in _WORDS:
            return _WORDS[text]
        case str() if text.isdecimal() and text == str(int(text)):
            return int(text)
        case str() if text == f'"{text[1:-1]}"' and _needs_no_escape(text[1:-1]):
            return text[1:-1]
    import json

    return json.loads(text)


def _needs_no_escape(text: str) -> bool:
    return text.isascii() and text.isprintable() and '"' not in text and "\\" not in text
