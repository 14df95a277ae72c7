"""Errors that a player reads: one translated line and an exit status."""


class Failure(Exception):
    status = 1


class BadInput(Failure):
    """An impossible option or a bad file."""

    status = 2


class StoreFailure(Failure):
    """The database's fault has stopped a command. Its line names that fault."""
