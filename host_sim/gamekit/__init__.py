"""Support for games on the host: finding, loading and validating them, and explaining errors."""
