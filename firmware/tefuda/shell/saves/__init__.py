"""What is kept on the flash. docs/developing/save-format.md has the formats."""
