"""Two consoles and a cable. Nothing here is loaded until it is used; see docs/link.md."""
