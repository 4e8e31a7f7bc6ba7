"""A GTP engine that follows a script: a JSON file of the replies to each command, in order."""

import json
import os
import sys
import time
from pathlib import Path

script = Path(sys.argv[1])
replies = json.loads(script.read_text())
script.with_suffix(".pid").write_text(str(os.getpid()))
for line in sys.stdin:
    with script.with_suffix(".log").open("a") as log:
        log.write(line)
    due = replies.get(line.strip()) or replies.get(line.split()[0]) or ["=\n\n"]
    reply = due.pop(0)
    if reply == "crash":
        sys.exit("out of memory")
    if reply == "hang":
        time.sleep(600)
    for _ in range(30 if reply.startswith("tuning ") else 0):
        print(".", end="", file=sys.stderr, flush=True)
        time.sleep(0.05)
    if reply.startswith("slowly "):
        time.sleep(0.5)
    sys.stdout.buffer.write(reply.removeprefix("slowly ").removeprefix("tuning ").encode())
    sys.stdout.flush()
