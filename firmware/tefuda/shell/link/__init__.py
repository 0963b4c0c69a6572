"""Link play: two consoles joined by a UART. It is loaded only when used; see docs/link.md."""
