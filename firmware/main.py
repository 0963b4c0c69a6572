# Tefuda card console.
from tefuda.shell import boot

boot.start()
