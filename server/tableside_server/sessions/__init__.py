"""One client: decoding its frames, and replying to them in order."""
