"""Every command, grouped by where it works. Help lists each group in this order."""

import sys

from engine.core.translation import N_, NC_
from engine.input.bindings import Command

ARROWS = {"Up": (0, -1), "Right": (1, 0), "Down": (0, 1), "Left": (-1, 0)}
WASD = {"W": (0, -1), "A": (-1, 0), "S": (0, 1), "D": (1, 0)}
SHIFTED_ARROWS = {f"Shift + {key}": way for key, way in ARROWS.items()}
TOOL_KEYS = {str(index + 1): index for index in range(9)}
ZOOM_KEYS = {"+": 1, "-": -1, "Page Up": 1, "Page Down": -1}
SHOULDERS, TRIGGERS = {"LB": -1, "RB": 1}, {"LT": -1, "RT": 1}


def _offer(label: str, *keys: str, pad: str | None = None) -> Command:
    """Return a command that shows its key on a passing button, and so needs no line in the help."""
    return Command(label, *keys, pad=pad, help="", shows_key=True)


class Anywhere:
    MENU = Command(N_("Menu"), "Esc")
    COMMANDS = Command(N_("All commands"), pad="Start")
    MUTE = Command(N_("Mute"), "M")
    # On a Mac, F11 shows the desktop, and the window has a button of its own.
    FULL_SCREEN = Command(
        N_("Full screen"), "F11", cap=N_("Green button") if sys.platform == "darwin" else ""
    )
    HELP = Command(N_("Help"), "H", "F1", pad="Select", help="")
    DISMISS = _offer(N_("OK"), "Esc")
    BACK = _offer(N_("Back"), "Esc")
    SETTINGS = Command(N_("Settings"))
    TITLE = Command(N_("Title screen"))
    QUIT = Command(N_("Quit"))


class InDialog:
    CONFIRM = Command("", "Enter", "Space")
    CLOSE = Command("", "Esc")
    FOCUS = Command("", {"Up": -1, "Down": 1, "Tab": 1}, repeats=True)
    CHANGE = Command("", {"Left": -1, "Right": 1}, repeats=True)
    TYPE = Command("", {"Backspace": ""} | {digit: digit for digit in "0123456789"})
    ACROSS = Command("", {"Left": -1, "Right": 1, "Tab": 1})
    AROUND = Command("", ARROWS)
    ROW = Command("", {"Up": -1, "Down": 1})
    PAGE = Command("", {"Page Up": -1, "Page Down": 1}, pad=SHOULDERS)
    ENDS = Command("", {"Home": -1, "End": 1})


class InText:
    MOVE = InDialog.CHANGE
    MOVE_WORD = Command("", {"Ctrl + Left": -1, "Ctrl + Right": 1})
    ENDS = Command("", {"Home": -1, "End": 1, "Ctrl + Home": -1, "Ctrl + End": 1})
    ERASE = Command("", {"Backspace": -1, "Delete": 1}, pad={"X": -1}, repeats=True)
    TYPE = Command(N_("Type…"), pad="Y", shows_key=True)
    ERASE_WORD = Command("", {"Ctrl + Backspace": -1, "Ctrl + Delete": 1})
    ENTER = Command("", "Enter")
    FINISH = Command("", "Ctrl + Enter")
    NEXT = Command("", "Tab")
    PARENT_FOLDER = Command("", "Ctrl + Up")
    SELECT_ALL = Command("", "Ctrl + A")
    COPY = Command("", "Ctrl + C")
    CUT = Command("", "Ctrl + X")
    PASTE = Command("", "Ctrl + V")
    UNDO = Command("", "Ctrl + Z")
    REDO = Command("", "Ctrl + Y", "Ctrl + Shift + Z")


class OnWalk:
    TROT = Command(N_("Trot"), WASD, pad_cap=N_("Left stick"), is_held=True)
    TROT_TOO = Command(N_("Trot too"), ARROWS, cap=N_("Arrows"), is_held=True)
    RUN = Command(N_("Run"), "Shift", pad="RB", is_held=True)
    JUMP = Command(N_("Jump"), "Space", pad="X")
    DIG = Command(N_("Dig"), "E", "Enter", help=N_("Sit at a table, or dig"), shows_key=True)
    PLAY = _offer(NC_("sit down to a game", "Play"), "E", "Enter")
    SNIFF = Command(N_("Sniff"), "F", pad="Y", shows_key=True)
    BARK = Command(N_("Bark"), "B", pad="LB", shows_key=True)
    SIT = Command(NC_("the dog sits", "Sit"), "X", pad="L3")
    DRAG = Command(N_("Look around"), cap=N_("Drag"), pad_cap=N_("Right stick"))
    LOOK = Command(N_("Look by keys"), {"J": -1, "L": 1}, is_held=True)
    WHEEL = Command(N_("Zoom, out to the globe"), cap=N_("Wheel"))
    ZOOM = Command(N_("Zoom"), ZOOM_KEYS, pad=TRIGGERS)
    TRY_PUZZLE = _offer(N_("Try it"), "P", pad="X")
    TALK = _offer(N_("Talk"), "E", "Enter")
    TALK_TOO = _offer(N_("Talk"), "T", pad="X")
    JOURNAL = Command(N_("Journal"), "Tab", shows_key=True)


class InTalk:
    ONWARD = Command("", "Enter", "Space", "E")
    NEXT = _offer(N_("Next"), "Enter")
    CHOOSE = InDialog.ACROSS
    LEAVE = _offer(N_("Not now"), "Esc")


class AtMirrors:
    TURN = _offer(NC_("rotate a mirror", "Turn"), "E", "Enter")
    HINT = _offer(N_("Hint"), "I", pad="Y")
    START_OVER = _offer(N_("Start over"), "R")


class WithFiles:
    SAVE = Command(N_("Save"), "Ctrl + S")
    SAVE_AS = Command(N_("Save as…"), "Ctrl + Shift + S", help="")
    OPEN = Command(N_("Open a game…"), "Ctrl + O", help=N_("Open a game"))
    YOUR_GAMES = Command(N_("Your games…"), "Ctrl + L", help=N_("Your games"))
    COPY = Command(N_("Copy the game"), "Ctrl + C")
    PASTE = Command(N_("Paste a game"), "Ctrl + V")
    EXPORT = Command(N_("Export…"), "Ctrl + E", help=N_("Export a picture or review"))
    SET_UP = Command(N_("Set up a position"), "Ctrl + N")
    COLLECTION = Command(N_("Games in this file…"), "Ctrl + G", help="")


class AtTable:
    DRAG = Command(N_("Orbit the table"), cap=N_("Drag"), pad_cap=N_("Right stick"))
    ORBIT = Command(N_("Orbit by keys"), SHIFTED_ARROWS, cap=N_("Shift + arrows"))
    SLIDE = Command(N_("Slide the table"), cap=N_("Middle drag"))
    ZOOM = Command(N_("Zoom"), ZOOM_KEYS, pad=TRIGGERS, repeats=True)
    RESET_CAMERA = Command(N_("Reset the camera"), "C", "Home", pad="R3")
    TOP_VIEW = Command(N_("Top view"), "T", pad="L3", help=N_("Top view or 3D"))
    SOLID_VIEW = Command(N_("3D view"), "T", pad="L3", help="")
    LEAVE = Command(N_("Leave"), "L", help=N_("Leave for a walk"))
    RETRY = _offer(N_("Try again"), "A")


class AtGo:
    CLICK = Command(N_("Play, or skip an animation"), cap=N_("Click"))
    CURSOR = Command(N_("Move the cursor"), ARROWS, cap=N_("Arrows"), repeats=True)
    CONFIRM = Command(N_("Play at the cursor"), "Enter", "Space")
    NEXT_CHOICE = Command(N_("Next lit stone"), "Tab", pad="RB", repeats=True)
    PASS = Command(NC_("give up one's turn in Go", "Pass"), "P")
    DECLINE = _offer(N_("Decline"), "D", pad="X")
    CANCEL = _offer(N_("Cancel"), "Esc")
    ACCEPT = _offer(N_("Accept"), "A", pad="X")
    RESUME = _offer(N_("Back to play"), "B")


class AtKhet:
    DRAG = Command(N_("Move it"), cap=N_("Drag a piece"))
    CLICK = Command(N_("Pick a piece, then a square"), cap=N_("Click"))
    RIGHT_DRAG = Command(N_("Turn a piece"), cap=N_("Right drag"))
    TURN = Command(N_("Turn the picked piece"), {"Q": -1, "E": 1}, pad=SHOULDERS)
    CURSOR = AtGo.CURSOR
    NEXT_CHOICE = Command(N_("Next piece or square"), "Tab", repeats=True)
    CONFIRM = Command(N_("Pick up, or put down"), "Enter", "Space")
    FIRE = Command(NC_("shoot the laser", "Fire"), "Space", pad="X", shows_key=True)
    TAKE_BACK = Command(N_("Take back"), "Backspace", pad="B", help=N_("Take the move back"))
    TOP_ONLY = _offer(N_("Top only"), "O", pad="X")
    WHOLE_STACK = _offer(N_("Move both"), "O", pad="X")


class InKhetGame:
    BEAMS = Command(N_("Beams"), "B", help=N_("Beam preview"))
    FIRST = Command("|<")
    BACK = Command("<", ",", help=N_("Step back"), repeats=True)
    FORWARD = Command(">", ".", help=N_("Step forward"), repeats=True)
    LAST = Command(">|", "End", help="")


class InGame:
    HINT = Command(N_("Hint"), "I", pad="Y")
    ESTIMATE = Command(NC_("estimate who leads", "Score"), "S", help=N_("Who leads"))
    UNDO = Command(N_("Undo"), "U", "Z", "Ctrl + Z", repeats=True)
    REDO = Command(N_("Redo"), "Y", repeats=True)
    RESIGN = Command(N_("Resign"), "R")
    REVIEW = Command(N_("Review"), "V", help=N_("Review the game"))
    NEW_GAME = Command(N_("New game"), "N")
    REMATCH = Command(N_("Rematch"), "G")
    LATEST_MOVE = Command(N_("Latest move"))
    PLAY_FROM_HERE = _offer(N_("Play on from here"), "A")
    PLAY_ON = _offer(N_("Play on"), "A")
    PAUSE = _offer(N_("Pause"), "A")
    UNDO_BLUNDER = _offer(N_("Undo"), "U")
    SHOW_REFUTATION = _offer(N_("Show"), "W")
    PLAY_AGAIN = _offer(N_("Play again"), "G", pad="X")
    GO_ON = _offer(N_("Go on"), "F", pad="X")
    PLAY_LEVEL = _offer(N_("Play {strength}"), "F", pad="X")
    REPLACE_ENGINE = _offer(N_("Let {name} play"), "O")


class InDemonstration:
    AGAIN = _offer(N_("Again"), "W")
    BACK = _offer(N_("Back"), "Esc", "Enter")


class InReview:
    STEP = Command(NC_("go a move back or on", "Step"), {"Left": -1, "Right": 1}, repeats=True)
    NUDGE = Command(N_("Step too"), {",": -1, ".": 1}, help="", repeats=True)
    WHEEL = Command(N_("Step too"), cap=N_("Wheel"))
    LEAP = Command(N_("Ten steps"), {"Page Up": -10, "Page Down": 10}, cap=N_("Page Up or Down"))
    ENDS = Command(N_("First or last move"), {"Home": 0, "End": -1})
    VARIATION = Command(N_("Switch variation"), {"Up": -1, "Down": 1})
    MAIN_LINE = Command(N_("Main line"), "R", help=N_("Back to the main line"))
    DELETE = Command(N_("Delete"), "Delete", help=N_("Delete the variation"))
    CLICK = Command(N_("Try a move"), cap=N_("Click"))
    POINT = Command(N_("Try a move by the arrows"), "X", pad="X")
    NEXT_MISTAKE = Command(N_("Next mistake"), "J", pad="Y")
    SHOW_LINE = Command(N_("Show line"), "W", help=N_("Show the best line"))
    LEARN = Command(N_("Learn from your mistakes"), "U")
    REPORT = Command(N_("Report"), "I", help=N_("Report on the game"))
    WHOSE = Command(N_("Whose mistakes"), "F")
    ANALYSIS = Command(N_("Analysis on or off"), "Y")
    COMMENT = Command(N_("Comment"), "K", help=N_("Write a comment"))
    EDIT = Command(N_("Edit"), "E", help=N_("Edit marks and variations"))
    UNDO = Command(NC_("an edit", "Undo"), "Ctrl + Z", help=N_("Undo an edit"), repeats=True)
    REDO = Command(
        NC_("an edit", "Redo"), "Ctrl + Y", "Ctrl + Shift + Z", help=N_("Redo it"), repeats=True
    )
    SCROLL = Command(N_("Scroll the comment"), {"[": -3, "]": 3})
    NUMBERS = Command(N_("Numbers"), "N", help=N_("Move numbers, in Go"))
    TERRITORY = Command(N_("Territory"), "S", help=N_("Territory, in Go"))
    PLAY = Command(N_("Play from here"), "G", help=N_("Play on against a bot"))
    END = Command(N_("End review"), "V", help=N_("End the review"))


class InEditor:
    STEP, WHEEL, LEAP, ENDS = InReview.STEP, InReview.WHEEL, InReview.LEAP, InReview.ENDS
    VARIATION, MAIN_LINE = InReview.VARIATION, InReview.MAIN_LINE
    NUDGE, SCROLL = InReview.NUDGE, InReview.SCROLL
    TOOL = Command(N_("Pick a tool"), TOOL_KEYS, cap=N_("1 to 9"))
    CLICK = Command(N_("Use the tool"), cap=N_("Click"))
    POINT = Command(N_("Use it by the arrows"), "X", pad="X")
    COMMENT = InReview.COMMENT
    PROMOTE = Command(N_("Promote"), "U", help=N_("Make this the main line"))
    DELETE = Command(N_("Delete"), "Delete", help=N_("Delete from this move on"))
    DETAILS = Command(N_("Game details…"), "I", help=N_("Game details"))
    RIGHT = Command(N_("Correct ending"), "Y", help=N_("Mark a correct ending"))
    SAVE_PROBLEM = Command(N_("Save as a problem…"))
    UNDO, REDO = InReview.UNDO, InReview.REDO
    DONE = Command(N_("Done"), "V", help=N_("Back to the review"))


class InSetUp:
    TOOL = Command(N_("Pick a tool"), TOOL_KEYS | {"0": 9}, cap=N_("1 to 0"))
    ERASE = Command(N_("Erase"), "E")
    MIRROR = Command(N_("Mirror both sides"), "B")
    KEEP = Command(N_("Keep as a setup…"), "K")
    CLICK = InEditor.CLICK
    CURSOR = AtGo.CURSOR
    CONFIRM = Command(N_("Use it at the cursor"), "Enter", "Space")
    TURN = Command(N_("Who is to play"), "Tab")
    TERMS = Command(N_("Board and rules…"), "R", help=N_("Board and rules"))
    CLEAR = Command(N_("Clear the board"), "Delete")
    UNDO, REDO = InReview.UNDO, InReview.REDO
    PLAY = Command(N_("Play it"), "G")
    ANALYSE = Command(N_("Analyse it"), "V")
    PROBLEM = Command(N_("Make a problem"), "P")
    BACK = Command(N_("Back"), "Backspace", help=N_("Back to the game"))


class InExercise:
    HINT = InGame.HINT
    START_OVER = Command(N_("Start over"), "R")
    SHOW_ME = _offer(N_("Show me"), "S")
    ONWARD = _offer("{label}", "Enter")


# The groups whose keys can be changed, as Settings lists them.
SECTIONS: dict[str, tuple[type, ...]] = {
    N_("A walk"): (OnWalk, AtMirrors),
    N_("At a table"): (InGame, AtTable, InDemonstration, InExercise),
    N_("Go"): (AtGo,),
    N_("Khet"): (AtKhet, InKhetGame),
    N_("Reviewing"): (InReview,),
    N_("Editing"): (InEditor,),
    N_("Setting up"): (InSetUp,),
    N_("Files and window"): (WithFiles, Anywhere),
}
_MODES = (InGame, InReview, InEditor, InExercise, InDemonstration)
_PLACES: list[tuple[type, ...]] = [
    (InDialog, InTalk),
    (OnWalk,),
    (OnWalk, AtMirrors),
    *((AtTable, game, mode) for game in (AtGo, AtKhet) for mode in _MODES),
    (AtTable, AtKhet, InKhetGame, InGame),
    (AtTable, InSetUp),
]
# The groups that can be on offer at once, among which a key must mean one thing.
TOGETHER = [(Anywhere, InText), *((Anywhere, WithFiles, *groups) for groups in _PLACES)]
