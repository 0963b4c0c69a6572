"""The deals that following the hints wins."""

GAPS = (b"\x01", b"\x01")
