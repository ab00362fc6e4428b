"""Sockets: WebSocket, HTTP, static files, TLS and LAN discovery. They know no tables."""
