"""What the one choice Young Child sets. The bots' benchmark measures what a naive hider keeps."""

LENIENT = 0.5
COVERED_MIRROR = True
COACH = True
OPPONENT = "easy"
