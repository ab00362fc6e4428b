"""`tableside dev`: a workbench for a game's author. No other server imports it."""
