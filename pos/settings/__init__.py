"""What a manager can set, and how each value is read and checked.

Both kinds are stored in the database as text, and each change is a new version. The house's settings are shared by
every station. Device settings belong to one station.
"""
