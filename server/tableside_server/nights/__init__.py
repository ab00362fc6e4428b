"""A game night: its guests, its plans and its standings. It uses no socket, database or clock."""
