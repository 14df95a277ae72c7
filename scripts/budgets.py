"""Write today's costs down as the budgets: python -m scripts.budgets

Do this only for a cost that is worth paying, and run the benchmark first.
"""

import json

from harness import costs, stretch
from scripts.scale import parser_for

if __name__ == "__main__":
    parser_for(__doc__, measures=False).parse_args()
    budgets = {
        "modules": {
            each: costs.own(costs.modules_before_first_frame(each)) for each in costs.STARTS
        },
        "stretches": {game: costs.of_a_stretch(game) for game in stretch.STRETCHES},
    }
    costs.BUDGETS.write_text(json.dumps(budgets, indent=1) + "\n")
