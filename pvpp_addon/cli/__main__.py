"""`pvpp`, or `python -m pvpp_addon.cli`"""

import os

# Our matrices are small: more threads would only spin. numpy reads this when it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from .main import main

if __name__ == "__main__":
    main()
