import pytest

from termgames.arcade.visit import Visit, VisitLimits
from termgames.cli.main import main
from termgames.games import GAMES


@pytest.fixture
def visit(play):
    def visit(key, *argv, name=None, **limits):
        app = play(*argv, venue=Visit([f"SHA256:{key}"] * bool(key), VisitLimits(**limits)))
        return app.press(*(name or key), "enter") if "Welcome" in app.screen else app

    return visit


@pytest.fixture
def ask(capsys):
    def ask(name, *argv):
        capsys.readouterr()
        return main(argv, GAMES, Visit([f"SHA256:{name}"], VisitLimits())), *capsys.readouterr()

    return ask
