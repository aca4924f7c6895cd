"""How a gift is written at the table."""

from firmware_host.core import Blank, CardForm

FORM = CardForm(
    "gift",
    (Blank("name", "The gift", 24, needed=True), Blank("text", "What is the catch?", 80)),
    starters=(
        ("A giant ", "It goes in your bedroom."),
        ("A used ", "It is still warm."),
        ("A singing ", "There is no off switch."),
        ("A pet ", "It sleeps in your bed."),
        ("A solid gold ", "Wear it to work."),
        ("A year of ", "Every day, no excuses."),
        ("A tattoo of ", "We choose where."),
        ("A homemade ", "Eat it all while we watch."),
        ("{}'s old ", "Never washed."),
        ("Lessons in ", "{} is your teacher."),
        ("A trip to ", "You share a tent with {}."),
        ("A statue of ", "{} made it. Put it by your front door."),
    ),
)
