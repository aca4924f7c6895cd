"""The moment before the Reader's vote turns up."""

from tests.table import Box


def test_no_pile_seems_to_be_the_readers_pick(tmp_path):
    flags = {"game": "butt-hurt", "mode": "full", "ballot": "tap", "pace": "timed"}
    with Box(tmp_path, players=(1, 2, 3), **flags) as box:
        box.tap({1: 3, 2: 2, 3: 2})
        box.ok()
        while box.match.beat.name != "breath":
            box.wait(0.5)
        assert box.words.startswith("Player 1's pick is next Player 2")
