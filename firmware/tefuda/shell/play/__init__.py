"""The games on this console, loading their code, and playing a match of one."""
