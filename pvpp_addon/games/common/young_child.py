"""The settings of the option Young Child. The bots' benchmark measures what a naive hider keeps."""

LENIENT = 0.5
COVERED_MIRROR = True
COACH = True
OPPONENT = "easy"
