"""The folder of --out: each round's replay, and a journal from which an arena goes on."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Sequence

from termgames.arena.entrants import Entrant
from termgames.arena.rounds import Job, SeatResult, Terms
from termgames.errors import BadInput, Failure
from termgames.files import cause_of, write_file
from termgames.i18n import _
from termgames.text import to_ascii

NAME = "arena.log"


class Journal:
    """A file whose first line names an arena, and whose other lines hold a round each."""

    def __init__(self, folder: str, terms: Terms, seed: int, entrants: Sequence[Entrant]) -> None:
        self._folder, self._path = folder, os.path.join(folder, NAME)
        command = terms.game, terms.rules, terms.options, terms.move_ms, terms.max_turns
        heading = hashlib.sha256(repr((command, seed, entrants)).encode()).hexdigest() + "\n"
        try:
            os.makedirs(folder, exist_ok=True)
            if not os.path.exists(self._path):
                write_file(self._path, heading)
            self._file = open(self._path, "r+b")  # noqa: SIM115
        except OSError as error:
            raise Failure(f"{folder}: {cause_of(error)}") from None
        if self._file.readline() != heading.encode():
            self.close()
            message = _("{folder} holds an arena with other bots or flags: choose another folder")
            raise BadInput(message.format(folder=folder))

    def earlier(self) -> Iterator[list[SeatResult]]:
        """The results of an earlier run. A line that it left unfinished is dropped."""
        while True:
            start, line = self._file.tell(), self._file.readline()
            try:
                results = [SeatResult(*each) for each in json.loads(line[: line.index(b"\n")])]
            except (TypeError, ValueError):
                self._file.truncate(self._file.seek(start))
                return
            yield results

    def add(self, job: Job, results: Sequence[SeatResult], replay: str, number: int) -> None:
        names = "-".join(re.sub(r"\W", "_", to_ascii(each.name)) for each in job.entrants)
        write_file(os.path.join(self._folder, f"{number:05}-{names}-{job.seed}.json"), replay)
        self._file.write(json.dumps(results).encode() + b"\n")
        self._file.flush()

    def close(self) -> None:
        self._file.close()
