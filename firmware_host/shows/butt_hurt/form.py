"""How a question is written at the table."""

from firmware_host.core import Blank, CardForm

FORM = CardForm(
    "question",
    (
        Blank("question", "Your question", 100, needed=True),
        Blank("story", "Its story: I am…", 50),
    ),
    starters=(
        ("Who would be first to ",),
        ("Who still has not ",),
        ("Who secretly thinks that ",),
        ("Who would you never trust with ",),
        ("Who is the only one here who can ",),
        ("Who was really to blame for ",),
        ("Who will still be talking about ",),
        ("Who would get away with ",),
        ("Who would {} call first after ",),
        ("Who would survive a week of {}'s ",),
        ("Who owes {} an apology for ",),
        ("Who would help {} to ",),
    ),
    group="colour",
    groups=(("red", "It stings"), ("blue", "It flatters")),
)
