# Starts the Tefuda card console.
try:
    # MicroPython hangs on an .mpy file that is cut short, so the build ends this one with END.
    loader = globals().get("__file__", "main.py").replace("main.py", "load_tefuda.mpy")
    assert open(loader, "rb").read().endswith(b"END")  # noqa: SIM115
    from load_tefuda import mount_firmware

    mount_firmware()
    from tefuda.shell import boot
except Exception:
    print("Tefuda: tefuda-firmware.zip or load_tefuda.mpy is missing or damaged. Flash again.")
else:
    boot.start()
