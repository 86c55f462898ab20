"""The Qt window: a module a screen. No SQL, and no arithmetic on money."""
