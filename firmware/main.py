# Tefuda card console. `tefuda flash` knows its own main.py by this line.
from tefuda.shell import boot

boot.start()
