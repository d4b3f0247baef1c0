"""Internal. A scene of our own to render and export from, so that the user's is never changed."""
