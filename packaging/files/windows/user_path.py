"""Adds a folder to the user's PATH, or removes it: `user_path.py add|remove FOLDER`.

The installer leaves this to Python because NSIS cuts strings at 1,024 characters, and would cut the PATH short.
"""

import sys


def edited(path: str, action: str, folder: str) -> str:
    others = [entry for entry in path.split(";") if entry.rstrip("\\").lower() != folder.lower()] if path else []
    return ";".join([*others, folder] if action == "add" else others)


if __name__ == "__main__" and sys.platform == "win32":
    import winreg

    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            path, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            path, kind = "", winreg.REG_EXPAND_SZ
        winreg.SetValueEx(key, "Path", 0, kind, edited(path, *sys.argv[1:]))
