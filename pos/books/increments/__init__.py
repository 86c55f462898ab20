"""Incremental backups. Tables are append-only, so a piece holds just the rows that were added since another piece.

A piece leads from one state of the house to a later one, and its name gives both. To restore a state is to load any
route of pieces that leads to it from nothing. So two pieces that start at one state do no harm, whether two stations
wrote them at once or a restored house has forked. Each day's close adds a spare piece for the whole day, which is a
second route past each of that day's pieces.

The pieces that lead on from one whole piece are a set, with one format and one key. No piece is changed or deleted.

A proof, in the names here, is what the manual calls a test restore.
"""
