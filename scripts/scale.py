"""With --tiny, a measuring script does a little of everything, and gives no verdict on time.

CI runs them all in that way, so that none stops working unseen.
"""

import argparse
import sys

TINY = "--tiny" in sys.argv  # The scripts' sizes are set before their parsers run.


def size(full, tiny=1):
    return tiny if TINY else full


def parser_for(description, measures=True):
    """A script's parser. One that `measures` takes --tiny."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    if measures:
        parser.add_argument("--tiny", action="store_true", help="do a little, and give no verdict")
    return parser
