"""The build: turns the firmware's source and a board file into the files that go on the Pico."""
