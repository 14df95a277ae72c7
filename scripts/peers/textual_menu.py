"""The same menu in Textual."""

from textual.app import App
from textual.widgets import OptionList


class Menu(App):
    def compose(self):
        yield OptionList("Snake", "Mastermind", "Quit")


Menu().run()
