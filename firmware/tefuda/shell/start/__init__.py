"""Starting the console, and reporting what stops it."""
