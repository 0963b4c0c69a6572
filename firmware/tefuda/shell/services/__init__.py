"""What the main loop runs whatever the screen is: the display watchdog, standby, the battery."""
