"""A game night, for its guests and its organisers. Both UIs of the client show it."""
