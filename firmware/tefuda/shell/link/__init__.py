"""Link play over a UART, loaded only when it is used. See docs/developing/link-protocol.md."""
