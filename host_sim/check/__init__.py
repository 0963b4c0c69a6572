"""`tefuda check`: whether a game is fit for a Pico. The built-in games' tests use it too."""
