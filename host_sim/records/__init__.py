"""Records: rounds written as JSON, to be replayed. docs/records.md has the format."""
