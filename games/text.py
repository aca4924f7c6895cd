"""Turns the bytes that people bring into text that is safe to show."""

import codecs
import json
import re
from itertools import accumulate
from unicodedata import normalize

from games.errors import BadInput

MAX_BYTES = 16 * 2**20
MAX_DEPTH = 50
MAX_CONTAINERS = 500_000  # each costs memory, and a Pi Zero 2 W has 512 MB

# A spreadsheet writes TRUE and FALSE in its owner's language.
_YES = "yes y true t on 1 1.0 x ✓ ✔ ja oui si sí wahr vrai verdadero vero waar"
_NO = "no n false f off 0 0.0 - nein nee non falsch faux falso onwaar"
YES_OR_NO = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)

_MARKS = (  # UTF-32 first: its little-endian mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, document or zip file",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or document",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "a rich text document",
    b"\x1f\x8b": "a compressed file",
}
_UNSAFE = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"  # whole terminal sequences
    r"|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]"  # controls, but for those that are spaces
    r"|[\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f]"  # changes of writing direction
    r"|[\xad\u200b\u2060\ufeff\ufff9-\ufffb\ud800-\udfff]"  # invisible; halves of pairs
)
_FENCE = re.compile(r"^```\w*+ *+$", re.MULTILINE)  # comes along with text copied from a chat
# The closing quote is optional so that an unclosed string is scanned once only.
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def decode(data: bytes, name: str) -> str:
    """The text of a file, with plain line feeds, however it was saved."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"{clean(name)}: larger than the limit of {MAX_BYTES // 2**20} MB")
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise BadInput(f"{clean(name)}: this is {kind}; save it as plain text or CSV")
    text = _characters(data, name).replace("\ufeff", "").rstrip("\0\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadInput(f"{at_line(name, line)}: a zero byte, so this is damaged or not a text file")
    return _FENCE.sub("", text) if "```" in text else text


def _characters(data: bytes, name: str) -> str:
    wide = _wide_encoding(data)
    if wide is None:
        return _narrow(data)
    try:
        return data.decode(wide)
    except UnicodeDecodeError:
        raise BadInput(f"{clean(name)}: not a text file, or damaged {wide[:6].upper()}") from None


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32: by the mark, or else by where the zero bytes fall."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    if b"\0" not in head.rstrip(b"\0"):  # zeros at the end alone are padding
        return None
    if len(data) % 4 == 0 and not any(head[3::4]) and max(head[2::4]) <= 0x10:
        return "utf-32-le"
    if len(data) % 4 == 0 and not any(head[0::4]) and max(head[1::4]) <= 0x10:
        return "utf-32-be"
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) * 20 < len(head):
        return None  # a stray zero, not a pattern
    return "utf-16-be" if even > odd else "utf-16-le"


def _narrow(data: bytes) -> str:
    """UTF-8, Windows-1252, or UTF-8 with a few lines pasted in from Windows-1252."""
    sound = data.decode("utf-8", "ignore")
    strays = len(data) - len(sound.encode())
    if not strays:
        return sound
    if len(sound) - len(sound.encode("ascii", "ignore")) < strays:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    windows = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(128, 256)}
    return data.decode("utf-8", "surrogateescape").translate(windows)


def clean(text: str) -> str:
    """One tidy line that cannot steer a terminal or reorder what stands around it."""
    if not (text.isascii() and text.isprintable()):
        text = _composed(_UNSAFE.sub("", text))
    return " ".join(text.split())


def _composed(text: str, piece: int = 2000) -> str:
    """In pieces, because composing a run of accents takes time in the square of its length."""
    return "".join(normalize("NFC", text[at : at + piece]) for at in range(0, len(text), piece))


def quoted(text: str) -> str:
    """Someone's words, short and safe enough to stand in a message."""
    shown = clean(text[:200])
    return f'"{shown}"' if len(shown) <= 60 else f'"{shown[:57]}..."'


def at_line(name: str, line: int) -> str:
    return f"{clean(name)}, line {line}"


def read_json(data: bytes, name: str) -> object:
    return parse_json(decode(data, name), name)


def parse_json(text: str, name: str) -> object:
    if not text.strip():
        raise BadInput(f"{clean(name)}: the file is empty")
    _check_nesting(text, name)
    try:
        return json.loads(text, strict=False, object_pairs_hook=_object, parse_constant=_refuse)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise BadInput(f"{at_line(name, error.lineno)}: not valid JSON: {cause}") from None
    except _NotANumber as error:
        line = _JSON_STRING.sub("", text).partition(str(error))[0].count("\n") + 1
        raise BadInput(f"{at_line(name, line)}: not valid JSON: {error} is no number") from None
    except BadInput as error:
        raise BadInput(f"{clean(name)}: {error}") from None
    except ValueError:
        raise BadInput(f"{clean(name)}: a number has too many digits") from None


def _check_nesting(text: str, name: str) -> None:
    bare = _JSON_STRING.sub("", text).encode("ascii", "ignore")
    brackets = bare.translate(None, bytes(set(range(128)) - set(b"[]{}")))
    steps = (1 if bracket in b"[{" else -1 for bracket in brackets[: 2 * MAX_CONTAINERS])
    if any(depth > MAX_DEPTH for depth in accumulate(steps)):
        raise BadInput(f"{clean(name)}: nested deeper than the limit of {MAX_DEPTH} levels")
    if len(brackets) > 2 * MAX_CONTAINERS:
        raise BadInput(f"{clean(name)}: over the limit of {MAX_CONTAINERS:,} lists and objects")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Left to itself, the parser would keep the last of two values and lose the first."""
    found = dict(pairs)
    if len(found) < len(pairs):
        for key, value in pairs:
            if found[key] != value:
                raise BadInput(f"{quoted(key)} is given twice in one object, with different values")
    return found


class _NotANumber(Exception):
    """NaN or Infinity, which Python's parser allows and JSON does not."""


def _refuse(constant: str) -> object:
    raise _NotANumber(constant)
