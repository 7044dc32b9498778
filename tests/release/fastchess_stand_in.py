"""Stands in for fastchess. It plays nothing: the side with the greater futility_base wins."""

import re
import sys

arguments = " ".join(sys.argv)
plus, minus = map(int, re.findall(r"option\.futility_base=(\d+)", arguments))
for game in range(1, 2 * int(re.search(r"-rounds (\d+)", arguments)[1]) + 1):
    print(f"Finished game {game} (plus vs minus): {'1-0' if plus > minus else '0-1'} {{mate}}")
