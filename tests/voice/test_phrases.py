import re
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.voice.phrases import LONGEST, phrases, speakable
from tests.voice.listening import needs_flite


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("A NEW BUTT!!!", "A new butt!"),
        ("DON'T call the FBI on TV, OK?", "don't call the FBI on TV, okay?"),
        ("Ana +1, Bo -1, Cy −2", "Ana plus 1, Bo minus 1, Cy minus 2"),
        ("R&B at 100%", "R and B at 100 percent"),
        ("£1, $5.50 or €1,000", "1 pound, 5 dollars 50 or 1,000 euros"),
        ("$2.5 million", "2.5 million dollars"),
        ("#1 at -40°C", "number 1 at minus 40 degrees Celsius"),
        ("3x a day, 24/7", "3 times a day, twenty-four seven"),
        ("tea and/or ____", "tea and or blank"),
        ("Zoë, Łukasz, Søren, Æsa, Straße, Nguyễn", "Zoe, Lukasz, Soren, Aesa, Strasse, Nguyen"),
        ("Zoe\u0308 isn’t “here” (yet)…", "Zoe isn't here, yet,"),
        ("ｆｕｌｌ ﬁsh", "full fish"),
        ("Tom 🎉 says 你好", "Tom says"),
        ("Привет, мир!", ""),
        ("★", ""),
        ("<break time='9s'/> [[ h ]] -o x", "break time equals 9s or h o x"),
    ],
)
def test_text_is_said_as_a_person_would(text, said):
    assert speakable(text) == said


@needs_flite
def test_flite_reads_the_digits_that_are_left_to_it():
    text = speakable("In 1999 the 3rd of 1,000 cost £20 at 4:30, or 2.5")
    command = ["flite", "-voice", "rms", "-pw", "-f", "/dev/stdin", "-o", "none"]
    words = subprocess.run(command, input=text, capture_output=True, text=True).stdout.strip()
    assert words == (
        "in nineteen ninety nine the third of one thousand cost twenty pounds "
        "at four thirty or two point five"
    )


def test_a_phrase_is_a_sentence_but_a_title_ends_none():
    assert phrases("Ask Dr. Who. Or Mrs. J. Smith? No!") == [
        "Ask Dr. Who.",
        "Or Mrs. J. Smith?",
        "No!",
    ]


def test_a_long_story_breaks_at_its_commas():
    assert phrases("I am " + "late again, " * 40 + "but kind.")[1:3] == ["late again,"] * 2


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text() | st.text("aB1 .,-'$[]<\n/é", min_size=150, max_size=400))
def test_an_engine_gets_only_short_lines_of_plain_text(text):
    for phrase in phrases(text):
        assert re.fullmatch(rf"[A-Za-z0-9 .,:;!?'/-]{{1,{LONGEST}}}", phrase)
