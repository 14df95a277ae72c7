"""The least that a Python curses menu can be."""

import curses

ITEMS = "Snake", "Mastermind", "Quit"


def main(window):
    cursor = 0
    while True:
        for row, item in enumerate(ITEMS):
            window.addstr(row, 0, item, curses.A_REVERSE if row == cursor else 0)
        if window.getch() == curses.KEY_DOWN:
            cursor = (cursor + 1) % len(ITEMS)


curses.wrapper(main)
