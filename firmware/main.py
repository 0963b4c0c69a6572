# Starts Tefuda. A cut-off .mpy would hang, so check its END.
try:
    path = globals().get("__file__", "")[: -len("main.py")] + "load_tefuda.mpy"
    assert open(path, "rb").read().endswith(b"END")
    import load_tefuda

    load_tefuda.mount_firmware()
    from tefuda.shell.start import boot
except Exception:
    print("Tefuda: tefuda-firmware.zip or load_tefuda.mpy is missing or damaged. Flash again.")
else:
    boot.start()
