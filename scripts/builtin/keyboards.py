"""Prints the keyboard layouts in the XKB folder that is its argument. It needs libxkbcommon."""

import ctypes
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path

# The first serves Chinese, Indonesian, Korean and Polish too, and "se" serves Finnish. There is room for 32.
LAYOUTS = "us gb de fr ru es latam br pt it tr se dk no ch be nl cz hu ro:std ua gr ara il jp jp:kana tr:f us:dvorak".split()
# XKB's names for the keys of each row. A key is below that of the row above, and half a key to its right.
ROWS = [
    ["TLDE", *(f"AE{column:02}" for column in range(1, 14))],
    ["", *(f"AD{column:02}" for column in range(1, 13))],
    ["", *(f"AC{column:02}" for column in range(1, 12)), "BKSL"],
    ["LSGT", *(f"AB{column:02}" for column in range(1, 12))],
]
# Their keyboards have no key beside the left shift, and the backslash ends the second row.
ANSI = {"us", "ru", "ua", "ara", "il"}
ANSI_ROWS = [ROWS[0], [*ROWS[1], "BKSL"], ROWS[2][:-1], ["", *ROWS[3][1:]]]


class Keymap:
    """A layout, as libxkbcommon compiles it from the files in `root`."""

    xkb = ctypes.CDLL("libxkbcommon.so.0")
    xkb.xkb_context_new.restype = xkb.xkb_keymap_new_from_names.restype = ctypes.c_void_p

    def __init__(self, root: Path, layout: str, variant: str) -> None:
        no_default_includes = 1
        context = ctypes.c_void_p(self.xkb.xkb_context_new(no_default_includes))
        self.xkb.xkb_context_include_path_append(context, bytes(root))
        names = (ctypes.c_char_p * 5)(b"evdev", b"pc105", layout.encode(), variant.encode(), b"")
        self.keymap = ctypes.c_void_p(self.xkb.xkb_keymap_new_from_names(context, names, 0))

    def character(self, key: str, level: int) -> str:
        """What the key types, as the model reads it: one character in NFKC and lower case, or else a space."""
        symbols = ctypes.POINTER(ctypes.c_uint32)()
        code = self.xkb.xkb_keymap_key_by_name(self.keymap, key.encode())
        if self.xkb.xkb_keymap_key_get_syms_by_level(self.keymap, code, 0, level, ctypes.byref(symbols)) == 0:
            return " "
        typed = chr(self.xkb.xkb_keysym_to_utf32(symbols[0]))
        # The model knows this one by its NFKC form, "No".
        if typed == "№":
            return typed
        # XKB has katakana where an input method gives hiragana.
        if "ァ" <= typed <= "ヶ":
            return chr(ord(typed) - ord("ァ") + ord("ぁ"))
        normal = unicodedata.normalize("NFKC", typed).lower()
        return normal if len(normal) == 1 and normal.isprintable() else " "


def keyboards(root: Path) -> Iterator[str]:
    """A line for each layout: its name, and each row plain and shifted, between tabs. A space is no key."""
    for name in LAYOUTS:
        layout, _, variant = name.partition(":")
        keymap, fields, seen = Keymap(root, layout, variant), [name], set()
        rows = ANSI_ROWS if layout in ANSI else ROWS
        # A character that two keys type is kept where it needs no shift, and is not at the edge.
        places = [(level, key) for level in (0, 1) for row in rows for key in row]
        typed = {}
        for level, key in sorted(places, key=lambda place: place[1] in ("TLDE", "LSGT", "BKSL")):
            character = keymap.character(key, level)
            typed[level, key] = " " if character in seen else character
            seen.add(character)
        fields += ("".join(typed[level, key] for key in row).rstrip() for row in rows for level in (0, 1))
        yield "\t".join(fields)


sys.stdout.buffer.write("\n".join(keyboards(Path(sys.argv[1]))).encode())
