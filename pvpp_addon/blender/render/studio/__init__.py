"""The studio: a temporary scene to render and export from, so that the user's is never changed."""
