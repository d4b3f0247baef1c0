"""Exit statuses. Of several, the highest is the one to report."""

DONE = 0
PROBLEMS = 1
BAD_INPUT = 2
OWN_FAULT = 70
INTERRUPTED = 130
OUTPUT_CLOSED = 141
