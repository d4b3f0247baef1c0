"""The lobby round the hall, and the camera at its doors. They have no part in sight."""
