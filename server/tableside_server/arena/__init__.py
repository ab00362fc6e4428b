"""Many games between bots of any kind: built-in levels, Python functions and commands."""
