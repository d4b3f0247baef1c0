"""A document kept in a scene (`build.py`), and read from it again (`snapshot.py`)."""
