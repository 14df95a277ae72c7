"""Small things that many tests need."""

import sys
import sysconfig
from itertools import permutations
from pathlib import Path

from termgames.engine.grid import DIRECTIONS
from termgames.engine.simulation import Simulation
from termgames.files import Library
from termgames.games import berg, mastermind, snake
from termgames.games.mastermind.codes import spell
from termgames.games.snake import puzzle_search

ROOT = Path(__file__).parent.parent
SCRIPT = str(Path(sysconfig.get_path("scripts")) / "termgames")
COMMAND = [sys.executable, "-m", "termgames"] if sys.platform == "win32" else [SCRIPT]
UP = "\x1b[A"
DOWN = "\x1b[B"
RIGHT = "\x1b[C"
LEFT = "\x1b[D"
ENTER = "\r"
# A frame between these marks is a synchronized update.
BEGIN_UPDATE = b"\x1b[?2026h"
END_UPDATE = b"\x1b[?2026l"


def options_of(spec, **choices):
    return spec.check(spec.load(choices, Library("no such folder", allow_paths=True)))


def new_run(spec, seed=1, rules=0, **choices):
    return Simulation(spec, options_of(spec, **choices), seed, rules)


def snake_run(seed=1, **choices):
    return new_run(snake.SPEC, seed, **choices)


def berg_run(*rows, seed=1, rules=0, **choices):
    """A race that is under way, on a map given as rows or by name."""
    options = options_of(berg.SPEC, **choices)
    if rows:
        options = options.but({"map": {"name": "Test", "rows": list(rows)}})
    run = Simulation(berg.SPEC, options, seed, rules)
    run.act("start")
    run.act("start")
    return run


def secret_of(seed, **choices):
    return spell(new_run(mastermind.SPEC, seed, **choices).game.secret)


def solve(driver, misses=0):
    """Play the Mastermind round on a driver's screen: that many misses, and then the secret."""
    secret = spell(driver.game.secret)
    shape = driver.game.shape
    others = ("".join(code) for code in permutations("123456", shape.pegs))
    wrong = dict.fromkeys(code for code in (secret[::-1], *others) if code != secret)
    for guess in *list(wrong)[:misses], secret:
        if not driver.simulation.over:
            driver.press(*guess, "enter")
    return driver


def solve_puzzle(app):
    """Play the Snake puzzle on a driver's screen, in its par."""
    return app.press(*puzzle_search.solve(app.game.puzzle, app.game.position).steps)


def give_up(app):
    return app.press("p").choose("Give up").choose("Yes")


def whole_day(app, misses=1, gives_up=False):
    """Play Monday's three rounds, with nothing but Enter between them. The race is given up."""
    if gives_up:
        give_up(app)
    else:
        solve_puzzle(app)
    solve(app.advance(999).press("enter"), misses).advance(999).press("enter")
    return give_up(app).advance(999).press("enter")


def way_to_food(game):
    """The first step of a shortest safe way to the food, or any safe step."""
    barred = game.blocks | game.body.occupied
    steps = game.field.steps_from(game.food, barred, {})
    ways = {game.field.ahead(game.snake.head, way): way for way in DIRECTIONS}
    free = [cell for cell in ways if not game.field.obstacle(cell, barred)]
    best = min(free, key=lambda cell: steps.get(cell, 10**6), default=None)
    return ways.get(best, "up")


def feed(run, foods):
    """Steer a snake until it has eaten that much, or died."""
    while run.game.eaten < foods and not run.over:
        run.act(way_to_food(run.game))
        run.advance(run.wake_at)
    return run


def copy_first_round(database, times):
    """Make a long history quickly."""
    columns = "player, name, game, table_key, seed, outcome, ranked, listed, shown"
    query = f"""WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
        INSERT INTO rounds ({columns}, saved, sequence, score)
        SELECT {columns}, i, i, i % 100 FROM rounds, n WHERE id = 1"""
    database.write_now(lambda sql: sql.execute(query, (times,)))


def add_players(database, count, like_round):
    """That many more players, with a score each on that round's table."""

    def job(sql):
        for number in range(count):
            player = sql.execute("INSERT INTO players (name) VALUES (?)", (f"p{number}",)).lastrowid
            columns = "game, table_key, seed, outcome, ranked, listed, shown, saved"
            query = f"""INSERT INTO rounds (player, name, score, sequence, {columns})
                SELECT ?, ?, ?, ?, {columns} FROM rounds WHERE id = ?"""
            sql.execute(
                query, (player, f"p{number}", 100 * (92 - number), 100 + number, like_round)
            )

    database.write_now(job)


def matches_won(app, name=None):
    """The wins and the matches against people that the store has counted in Snake."""
    return app.session.statistics.matches("snake", name or app.session.name)
