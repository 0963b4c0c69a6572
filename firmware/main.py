# Tefuda card console. `tefuda flash` knows its own main.py by this line.
from tefuda.shell.console import Console

Console().run()
