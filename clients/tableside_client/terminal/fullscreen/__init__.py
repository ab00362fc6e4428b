"""The full-screen UI of the client, on Textual."""
