"""Takes the styling off text that came from a web page or from Markdown."""

import re
from functools import cache
from typing import TYPE_CHECKING

from games.decks.source import MAX_FIELD

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Only tags that style: "<insert name>" and "I <3 you" are what their authors meant to show.
_ATTRIBUTES = r"""(?: +[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^ <>]+))* */?>"""
_STYLE = re.compile(rf"</?(?:[abisu]|em|strong|strike|small|su[bp]|span|font){_ATTRIBUTES}", re.I)
_BREAK = re.compile(rf"</?(?:br|p|div|li|[ou]l|img){_ATTRIBUTES}", re.I)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-f]{1,6}|\w{2,30});", re.I)
# A star inside a word hides a letter, and one between spaces is a times sign.
_MARKDOWN = re.compile(r"\]\(|(?<![\w*])[*_`]{1,3}[^\s*_`]|\\[*_#\[.!-]")


def without_html(text: str) -> str:
    if "<" in text:
        text = _BREAK.sub(" ", _STYLE.sub("", text))
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    from html import unescape  # its table of entities is slow to import

    character = unescape(entity[0])
    return character if len(character) <= 2 else entity[0]  # "&notes;" is not "¬es;"


def without_markdown(line: str) -> str:
    if len(line) > 2 * MAX_FIELD or not _MARKDOWN.search(line):
        return line
    parts = _parser().parseInline(line)[0].children or ()
    return "".join(part.content for part in parts if part.type != "image")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")
