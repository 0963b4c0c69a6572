"""Records: rounds written as JSON, to be replayed. docs/writing/records.md has the format."""
