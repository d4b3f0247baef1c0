"""`python -m pvpp_addon.cli`"""

from .main import main

if __name__ == "__main__":
    main()
