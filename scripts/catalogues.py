"""Bring the translations up to date with the source: python -m scripts.catalogues [NEW_LANGUAGE]

New messages get an empty translation, and those that are gone are dropped. Each .po file is
also compiled to the .mo file that the program reads.
"""

import polib

from harness.helpers import ROOT
from harness.messages import all_messages
from scripts.scale import parser_for

FOLDER = ROOT / "termgames/i18n"


def update(path):
    old = polib.pofile(path) if path.exists() else polib.POFile()
    new = polib.POFile(wrapwidth=100)
    new.header = old.header
    new.metadata = old.metadata or {
        "Language": path.stem,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    for message, notes in all_messages().items():
        if isinstance(message, str):
            blank = polib.POEntry(msgid=message)
        else:
            forms = {0: "", 1: ""}
            blank = polib.POEntry(msgid=message[0], msgid_plural=message[1], msgstr_plural=forms)
        known = old.find(blank.msgid)
        new.append(known if known and known.msgid_plural == blank.msgid_plural else blank)
        new[-1].comment = " ".join(notes)
    new.save(path, newline="\n")
    compiled = path.with_suffix("") / "LC_MESSAGES/termgames.mo"
    compiled.parent.mkdir(parents=True, exist_ok=True)
    new.save_as_mofile(compiled)
    print(f"{path.name}: {len(new.untranslated_entries())} to translate")


if __name__ == "__main__":
    parser = parser_for(__doc__, measures=False)
    parser.add_argument("new_languages", nargs="*", help="codes such as fr")
    codes = parser.parse_args().new_languages
    for path in *FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in codes):
        update(path)
