"""What the buzzer plays: (hertz, milliseconds), with 0 hertz for a rest."""

Notes = tuple[tuple[int, int], ...]

C, E, G, A, HIGH_C, HIGH_E = 1047, 1319, 1568, 1760, 2093, 2637

SOUNDS: dict[str, Notes] = {
    "": (),
    "step": ((G, 25),),
    "join": ((C, 60), (G, 90)),
    "no": ((220, 90), (0, 30), (196, 140)),
    "ready": ((E, 70), (0, 30), (E, 70), (A, 140)),
    "drum": ((330, 30), (0, 30)) * 4 + ((HIGH_C, 160),),
    "point": ((E, 70), (G, 70), (HIGH_C, 160)),
    "miss": ((392, 160), (370, 160), (349, 160), (330, 360)),
    "rattle": tuple(
        note for hertz in (900, 1400, 700, 1700, 1000, 1500, 800) for note in ((hertz, 20), (0, 70))
    ),
    "hop": ((660, 25), (0, 55), (880, 25), (0, 55)) * 2,
    "toot": ((140, 60), (120, 60), (150, 50), (105, 200)),
    "fanfare": ((G, 110), (0, 20), (G, 60), (0, 20), (G, 60), (HIGH_C, 200), (HIGH_E, 380)),
    "win": ((C, 120), (E, 120), (G, 120), (HIGH_C, 260), (G, 120), (HIGH_C, 520)),
}
