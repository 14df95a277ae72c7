"""With --tiny, a measuring script does a little of everything, and gives no verdict on time.

CI runs them all in that way, so that none stops working unseen.
"""

import sys

TINY = "--tiny" in sys.argv
WORDS = [word for word in sys.argv[1:] if word != "--tiny"]


def size(full, tiny=1):
    return tiny if TINY else full
