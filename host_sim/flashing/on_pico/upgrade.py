# Tefuda is being upgraded. This main.py finishes the job, however often it is cut short.
import errno
import os

# After a cut inside a rename, littlefs can hide the name that follows the old one, until it next
# writes. So whatever is renamed has a name that sorts after all those needed to boot.
INCOMING, OUTGOING = "~tefuda-incoming", "~tefuda-outgoing"


def complete_renames() -> None:
    """Even a removal that fails makes littlefs complete such a rename."""
    try:
        os.remove("~tefuda-nothing")
    except OSError:
        return


def remove_tree(path: str) -> None:
    if os.stat(path)[0] & 0x4000:
        for name in os.listdir(path):
            remove_tree(path + "/" + name)
        os.rmdir(path)
    else:
        os.remove(path)


def move_unchanged() -> None:
    """Unchanged files are moved, as a Pico W has no room for two copies of everything."""
    if "~unchanged" not in os.listdir(INCOMING):
        return
    with open(INCOMING + "/~unchanged") as file:
        paths = file.read().splitlines()
    for path in paths:
        try:
            os.rename("tefuda" + path, INCOMING + path)
        except OSError as error:
            if error.errno != errno.ENOENT:  # which means that it was moved before a cut
                raise
    os.remove(INCOMING + "/~unchanged")


def finish() -> None:
    complete_renames()
    if INCOMING in os.listdir():
        move_unchanged()
        if "tefuda" in os.listdir():
            os.rename("tefuda", OUTGOING)
        os.rename(INCOMING, "tefuda")
    if OUTGOING in os.listdir():
        remove_tree(OUTGOING)
    os.rename("tefuda/~next-main", "main.py")


if __name__ == "__main__":
    finish()
    with open("main.py") as file:
        main = file.read()
    exec(main)
