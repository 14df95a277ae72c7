from unittest.mock import patch

import pytest

from termgames.games.snake.field import Snake
from termgames.games.snake.plain import imprime_tabuleiro, move, num_digitos, pos_ocupada

BANNER = f"\n{'=' * 49}\n         Bem-vindo ao Jogo da Cobrinha!          \n{'=' * 49}\n\n"
QUESTIONS = (
    "Número de linhas do tabuleiro : Número de colunas do tabuleiro: "
    "Posição x inicial da cobrinha : Posição y inicial da cobrinha : "
    "Tamanho da cobrinha           : "
)
ASK = (
    "\n1 - esquerda | 2 - direita | 3 - cima | 4 - baixo | 5 - sair do jogo\n"
    "Digite o número do seu próximo movimento: "
)


@pytest.fixture
def dialogue(piped):
    return lambda *lines: piped("snake", "--plain", input="".join(f"{n}\n" for n in lines))


def test_the_public_functions(capsys):
    assert [num_digitos(n) for n in (0, 9, 10, 2322)] == [1, 1, 2, 4]
    assert pos_ocupada(4, 8, 1, 2, 4, 1, 2322)
    assert not pos_ocupada(4, 8, 1, 1, 4, 1, 2322)
    assert move(4, 8, 4, 1, 2322, 4) == (4, 2, 3224)
    assert move(4, 8, 0, 0, 0, 2) == (1, 0, 0)
    imprime_tabuleiro(2, 3, 1, 0, 23)
    assert capsys.readouterr().out == "#####\n#.C.#\n#**.#\n#####\n"


def test_the_tails_cell_counts_as_occupied(capsys):
    assert move(2, 2, 0, 0, 231, 4) == (0, 0, 231)
    assert capsys.readouterr().out == "COLISÃO COM SI MESMA\n"


def test_a_board_decodes_the_body_once(capsys):
    with patch.object(Snake, "cells", autospec=True, side_effect=Snake.cells) as cells:
        imprime_tabuleiro(9, 9, 4, 1, 2322)
    assert cells.call_count == 1


def test_a_whole_dialogue(dialogue):
    first = "\n####\n#..#\n#*C#\n####\n"
    second = "\n####\n#.C#\n#.*#\n####\n"
    assert dialogue(2, 2, 1, 1, 2, 2, 3, 5).stdout == (
        f"{BANNER}{QUESTIONS}{first}{ASK}COLISÃO COM A PAREDE\n{first}{ASK}{second}{ASK}\nTchau!\n"
    )


@pytest.mark.parametrize("start", [(1, 1, 3), (4, 0, 1), (0, -1, 1), (1, 1, 0)])
def test_a_start_that_does_not_fit_is_refused(dialogue, start):
    refusal = "\nA COBRINHA NÃO PODE FICAR NA POSIÇÃO INICIAL INDICADA\n\nTchau!\n"
    assert dialogue(4, 4, *start).stdout == BANNER + QUESTIONS + refusal


def test_bad_numbers_are_asked_again_and_the_end_of_input_says_goodbye(dialogue):
    result = dialogue("x", "", "9" * 5000 + "x", 1, 1, 0, 0, 1, 7, "up")
    assert result.stdout.count("Número de linhas") == 4
    assert result.stdout.count("Digite") == 3
    assert result.stdout.endswith(": \nTchau!\n")
    assert result.returncode == 0


def test_a_snake_of_20000_moves(dialogue):
    assert f"#.{'*' * 19_999}C#" in dialogue(1, 20_001, 19_999, 0, 20_000, 2, 5).stdout


@pytest.mark.parametrize(
    ("lines", "limit"), [((4000, 4000), "10,000,000"), ((1, 60_000, 59_999, 0, 50_001), "50,000")]
)
def test_limits_are_named(dialogue, lines, limit):
    result = dialogue(*lines)
    assert result.returncode == 2
    assert limit in result.stderr


@pytest.mark.parametrize("flag", ["--mode=puzzle", "--size=10x10", "--seed=1", "--wrap"])
def test_a_flag_that_would_be_ignored_is_refused(cli, flag):
    status, output, error = cli("snake", "--plain", flag)
    assert status == 2
    assert output == ""
    assert f"{flag.partition('=')[0]} has no effect" in error


def test_it_answers_help_and_goes_on(piped):
    output = piped("snake", "--plain", input="help\n5\n5\n2\n2\n2\najuda\n5\n").stdout
    assert output.count("Responda com um número") == 2
    assert "#.*C..#" in output
