"""What the page's script says, by the names that it uses. It fills in the slots itself."""

from ...model import Message

_PIECE, _CELL, _DOOR, _COUNT = "{piece}", "{cell}", "{door}", "{count}"

NO_SCRIPTS = Message(
    "To be played, this page needs its script: open it in a recent web browser that lets scripts "
    "run. Here is each puzzle's plan."
)

WORDS = {
    "noWebGl": Message(
        "To be played, this page needs WebGL 2, which this browser lacks or has switched off. "
        "Here is each puzzle's plan."
    ),
    "broken": Message(
        "This page can't be played here: {cause}. Here is each puzzle's plan.", cause="{cause}"
    ),
    "language": Message("English"),
    "puzzles": Message("Puzzles"),
    "rules": Message("Rules"),
    "close": Message("Close"),
    "undo": Message("Undo"),
    "startOver": Message("Start Over"),
    "turn": Message("Turn"),
    "takeBack": Message("Put Away"),
    "hint": Message("Hint"),
    "why": Message("Why?"),
    "nextReason": Message("Next Reason"),
    "showMove": Message("Show the Move"),
    "makeMove": Message("Make the Move"),
    "next": Message("Next Puzzle"),
    "again": Message("Play Again"),
    "number": Message("No. {number}", number="{number}"),
    "by": Message("By {author}", author="{author}"),
    "solvedCount": Message("Solved: {count} of {all}", count=_COUNT, all="{all}"),
    "alone": Message("Solved alone"),
    "withHints": Message("Solved with hints"),
    "notKept": Message("This browser stores nothing: your progress lasts until the page closes."),
    "byTouch": Message(
        "Drag a piece, or tap it and then a cell. Tap furniture in the hall to turn it, and a "
        "keyhole to look closer."
    ),
    "byKeys": Message(
        "With a keyboard: Tab and the arrows move about, Enter takes or places a piece, R turns "
        "it, Delete takes it back, Esc lets go, Z undoes and H gives a hint."
    ),
    "mirrorArrow": Message("The blue arrow shows which way a mirror faces."),
    "board": Message("The hall from above"),
    "tray": Message("Pieces to place"),
    "keyholes": Message("Through the keyholes"),
    "door": Message("Door {door}", door=_DOOR),
    "shows": Message("Door {door} sees {ghosts}", door=_DOOR, ghosts="{ghosts}"),
    "showsNobody": Message("No ghost shows in the picture of door {door}", door=_DOOR),
    "labelled": Message("{name}: {facts}", name="{name}", facts="{facts}"),
    "empty": Message("empty"),
    "locked": Message("{name} (locked)", name="{name}"),
    "noFurniture": Message("no furniture here"),
    "waiting": Message("still to be placed"),
    "on": Message("{piece} on {cells}", piece=_PIECE, cells="{cells}"),
    "facing": Message("{cells} (facing {sides})", cells="{cells}", sides="{sides}"),
    "south": Message("south"),
    "east": Message("east"),
    "north": Message("north"),
    "west": Message("west"),
    "holding": Message("Choose a cell for {piece}", piece=_PIECE),
    "barred": Message("No furniture may stand on {cell}, just before a watching door", cell=_CELL),
    "taken": Message(
        "{piece} may not share {cell} with {other}", piece=_PIECE, cell=_CELL, other="{other}"
    ),
    "noRoomToTurn": Message("There is no room to turn {piece} here", piece=_PIECE),
    "solved": Message("Solved! No ghost can be seen"),
    "wholePack": Message("You have solved the whole pack!"),
    "looking": Message("Looking through the keyholes…"),
    "chooseFirst": Message("Choose a piece first, and then its cell"),
    "seenOne": Message("Not yet: one ghost can still be seen"),
    "seen": Message("Not yet: {count} ghosts can still be seen", count=_COUNT),
    "sliver": Message(
        "Not yet: a ghost can still be glimpsed, though these pictures miss it. Think about "
        "{piece}.",
        piece=_PIECE,
    ),
    "thinkAbout": Message("Think about {piece}", piece=_PIECE),
    "noReason": Message(
        "There is no simple reason to give for {piece}: this hint comes from a solution",
        piece=_PIECE,
    ),
    "reasonNumber": Message("Reason {number} of {count}", number="{number}", count=_COUNT),
    "placesLeft": Message("In white: where {piece} can go", piece=_PIECE),
    "suppose": Message("Suppose that {piece} stays as it is", piece=_PIECE),
    "lookAt": Message("Look at {jobs}", jobs="{jobs}"),
    "from": Message("{ghost} from {doors}", ghost="{ghost}", doors="{doors}"),
    "oneDoor": Message("door {door}", door=_DOOR),
    "doors": Message("doors {doors}", doors="{doors}"),
    "and": Message("{some} and {last}", some="{some}", last="{last}"),
    "inSight": Message("All the furniture is placed, and you can still see {jobs}", jobs="{jobs}"),
    "cannotStay": Message("So {piece} can't stay as it is", piece=_PIECE),
    "swapped": Message(
        "Like pieces can be swapped: here, {piece} stands in for {other}",
        piece=_PIECE,
        other="{other}",
    ),
    "put": Message("Put {piece} on {cells}", piece=_PIECE, cells="{cells}"),
    "mustTurn": Message("The place is right, but {piece} must turn", piece=_PIECE),
    "doesNotFit": Message(
        "Take back {piece}: no solution has the pieces as they stand", piece=_PIECE
    ),
    "belongsElsewhere": Message("Take back {piece}: it belongs somewhere else", piece=_PIECE),
}
