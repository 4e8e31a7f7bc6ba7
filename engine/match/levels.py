"""How strong a bot is: one of ten levels, or a quarter step between two of them."""

LEVELS = range(1, 11)
STEPS_PER_LEVEL = 4
STEPS = [step / STEPS_PER_LEVEL for step in range(STEPS_PER_LEVEL, 10 * STEPS_PER_LEVEL + 1)]
USUAL_LEVEL = 2.0
SPELLED_STEPS = {f"{level:g}": level for level in STEPS}  # As records hold them.
