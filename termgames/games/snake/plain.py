"""The line mode: the turn-by-turn exercise from an IME-USP programming course.

Its words are fixed, and in Portuguese. The four functions in __all__ are public.
"""

from collections import defaultdict
from contextlib import suppress

from termgames.engine.prompter import Prompter
from termgames.errors import BadInput
from termgames.games.snake.field import DIGITS, Field, Snake, digit_count
from termgames.games.snake.options import MAX_LENGTH
from termgames.i18n import _

__all__ = ["imprime_tabuleiro", "move", "num_digitos", "pos_ocupada"]

_MAX_CELLS = 10_000_000
_QUIT = 5
_DIRECTIONS = {digit: direction for direction, digit in DIGITS.items()}
_COLLISIONS = {"wall": "COLISÃO COM A PAREDE", "body": "COLISÃO COM SI MESMA"}
_HELP = (
    "Responda com um número. C é a cabeça, * o corpo e # a parede; x e y contam a partir de 0.\n"
    "Para jogar: 1 esquerda, 2 direita, 3 cima, 4 baixo, 5 sair."
)


def num_digitos(n: int) -> int:
    """The number of decimal digits of n; 1 for 0."""
    return digit_count(abs(n))


def pos_ocupada(nlinhas: int, ncols: int, x: int, y: int, x0: int, y0: int, d: int) -> bool:
    """Whether the snake with its head at (x0, y0) occupies (x, y)."""
    return (x, y) in Snake(x0, y0, d).cells()


def imprime_tabuleiro(nlinhas: int, ncols: int, x0: int, y0: int, d: int) -> None:
    """Print the walled board."""
    field = Field(ncols, nlinhas)
    rows: defaultdict[int, bytearray] = defaultdict(lambda: bytearray(b"." * ncols))
    for x, y in filter(field.contains, Snake(x0, y0, d).cells()):
        rows[y][x] = ord("C" if (x, y) == (x0, y0) else "*")
    wall = "#" * (ncols + 2)
    empty = f"#{'.' * ncols}#"
    lines = (f"#{rows[y].decode()}#" if y in rows else empty for y in range(nlinhas))
    print(wall, "\n".join(lines), wall, sep="\n")


def move(nlinhas: int, ncols: int, x0: int, y0: int, d: int, direcao: int) -> tuple[int, int, int]:
    """The new (x0, y0, d). On a collision, print its message and return the old values."""
    if direcao not in _DIRECTIONS:
        raise ValueError(f"direcao must be 1, 2, 3 or 4, not {direcao!r}")
    field = Field(ncols, nlinhas)
    snake = Snake(x0, y0, d)
    direction = _DIRECTIONS[direcao]
    if obstacle := field.obstacle(field.ahead(snake.head, direction), snake.cells()):
        print(_COLLISIONS[obstacle])
        return x0, y0, d
    x0, y0, d = snake.moved(direction)
    return x0, y0, d


def play(prompter: Prompter) -> None:
    print(f"\n{'=' * 49}\n{'Bem-vindo ao Jogo da Cobrinha!':^49}\n{'=' * 49}\n")
    with suppress(EOFError):
        _dialogue(prompter)
    print("\nTchau!")


def _dialogue(prompter: Prompter) -> None:
    nlinhas = _ask_number(prompter, "Número de linhas do tabuleiro : ")
    ncols = _ask_number(prompter, "Número de colunas do tabuleiro: ")
    if max(0, nlinhas) * ncols > _MAX_CELLS:
        raise BadInput(_("the board is larger than the limit of 10,000,000 cells"))
    x0 = _ask_number(prompter, "Posição x inicial da cobrinha : ")
    y0 = _ask_number(prompter, "Posição y inicial da cobrinha : ")
    length = _ask_number(prompter, "Tamanho da cobrinha           : ")
    if length > MAX_LENGTH:
        raise BadInput(_("the snake is longer than the limit of 50,000"))
    if not (Field(ncols, nlinhas).contains((x0, y0)) and 1 <= length <= x0 + 1):
        print("\nA COBRINHA NÃO PODE FICAR NA POSIÇÃO INICIAL INDICADA")
        return
    d = Snake.straight((x0, y0), length).d
    while True:
        print()
        imprime_tabuleiro(nlinhas, ncols, x0, y0, d)
        print("\n1 - esquerda | 2 - direita | 3 - cima | 4 - baixo | 5 - sair do jogo")
        choice = 0
        while choice not in (*_DIRECTIONS, _QUIT):
            choice = _ask_number(prompter, "Digite o número do seu próximo movimento: ")
        if choice == _QUIT:
            return
        x0, y0, d = move(nlinhas, ncols, x0, y0, d, choice)


def _ask_number(prompter: Prompter, prompt: str) -> int:
    while True:
        answer = prompter.ask(prompt)
        if answer.lower() in ("help", "ajuda", "?"):
            print(_HELP)
        with suppress(ValueError):
            return int(answer)
