"""The words of a Khet record that its reader and its writer share."""

import re

from engine.match.tree import Resign, TimeOut

HEADING, VERSION = "laserpaws khet", 2
UNFIRED, FIRES = "...", "fire"
ANALYSIS = "#@"  # It begins a remark, so no damage to the rest of its line can harm the game.
MARK = re.compile(r"\[%(?:(triangle|square|ring|cross) ([a-j][1-8])|label ([a-j][1-8]) (.+))\]")
CONCESSIONS = {"resigns": Resign, "times-out": TimeOut}
DETAILS = {"date": "Date", "event": "Event"}  # With their keys in a record.
