"""Who the players are, and which of their requests have been carried out."""
