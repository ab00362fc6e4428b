"""Telling players who are away. Only a server whose host has turned this on imports it."""
