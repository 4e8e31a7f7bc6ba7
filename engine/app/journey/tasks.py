"""What is left to do with each animal, in words."""

from engine.app.journey.journey import Journey, Stage
from engine.core.translation import N_, _
from engine.match.characters import NEIGHBOURS, ChallengeKind, Character, Neighbour

CHALLENGES = {
    ChallengeKind.CAPTURE: N_("Beat {name} at Capture Go: round {number} of {total}."),
    ChallengeKind.RIDDLES: N_("Solve {name}'s riddle: {number} of {total}."),
    ChallengeKind.MIRRORS: N_("Lead the beam to the pyramid's door: lock {number} of {total}."),
    ChallengeKind.CLOCK: N_("Beat {name} against the clock."),
}
_WITH_NEIGHBOUR = {
    Stage.MATCH: N_("Beat {name} at Go or Khet, for the lens."),
    Stage.REWARD: N_("Collect the lens from {name}."),
    Stage.AFTER: N_("The lens is yours."),
}
_WITH_HOST = {
    Stage.MEETING: N_("Gather every lens first."),
    Stage.CHALLENGE: N_("Gather every lens first."),
    Stage.MATCH: N_("Take the lenses to {name}, and win the night match."),
    Stage.REWARD: N_("Go and see {name} light the lamp."),
    Stage.AFTER: N_("The lighthouse is lit."),
}
ALL_LENSES = N_("That is every lens! Now go and see OmegaGo.")


def directions(journey: Journey, giver: Character) -> list[str]:
    """Return what a neighbour who hands over its lens says of where to go next, untranslated."""
    if not isinstance(giver, Neighbour):
        return []
    if all(each is giver or each in journey.lenses for each in NEIGHBOURS):
        return [ALL_LENSES]
    following = NEIGHBOURS[NEIGHBOURS.index(giver) + 1 :][:1]
    is_news = any(journey.stage(each) is Stage.MEETING for each in following)
    return giver.story.get("onward", []) if is_news else []


def task(journey: Journey, animal: Character) -> str:
    """Return a sentence on what is left to do with an animal."""
    stage = journey.stage(animal)
    if not isinstance(animal, Neighbour):
        return _(_WITH_HOST[stage]).format(name=animal.name)
    if stage is Stage.MEETING:
        return _(animal.story["find"])
    text = _WITH_NEIGHBOUR.get(stage) or CHALLENGES[animal.challenge.kind]
    number, total = journey.next_round(animal), len(animal.challenge.rounds)
    return _(text).format(name=animal.name, number=number, total=total)
