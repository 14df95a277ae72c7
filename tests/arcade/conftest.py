import pytest

from termgames.arcade.visit import Terms, Visit
from termgames.cli.main import main
from termgames.games import GAMES


@pytest.fixture
def visit(play):
    def visit(name, *argv, **terms):
        app = play(*argv, venue=Visit([f"SHA256:{name}"] * bool(name), Terms(**terms)))
        return app.press(*name, "enter") if "Welcome" in app.screen else app

    return visit


@pytest.fixture
def ask(capsys):
    def ask(name, *argv):
        capsys.readouterr()
        return main(argv, GAMES, Visit([f"SHA256:{name}"], Terms())), *capsys.readouterr()

    return ask
