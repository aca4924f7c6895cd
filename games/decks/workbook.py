"""Excel workbooks. Each sheet becomes the TSV that the spreadsheet would have saved."""

import csv
import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from zipfile import ZipFile

import openpyxl

from games.decks.source import Source
from games.errors import BadInput
from games.text import MAX_BYTES

MAX_COLUMNS = 50


def sheets(data: bytes, source: Source, max_rows: int) -> dict[str, str]:
    """The visible sheets that hold anything, by their names."""
    try:
        _check_size(sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()), source)
        with warnings.catch_warnings(action="ignore"):  # of styles and drawings that it skips
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with closing(book):
                return _texts(book, source, max_rows)
    except BadInput:
        raise
    except Exception:  # openpyxl passes on whatever the zip and XML readers beneath it raise
        cause = "this is a damaged workbook, or another kind of spreadsheet, document or zip file"
        raise source.error("", f"{cause}; save it as .xlsx or CSV") from None


def _texts(book: Any, source: Source, max_rows: int) -> dict[str, str]:
    texts, size, rows = {}, 0, 0
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        for cells in _rows(sheet):
            size += writer.writerow(cells)
            rows += bool(cells)
            _check_size(size, source)  # one long text may stand in any number of cells
            if rows > max_rows:
                raise source.error("", f"over the limit of {max_rows:,} rows")
        if text.getvalue().strip():
            texts[sheet.title] = text.getvalue()
    return texts


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs write a wrong size, which would cut the deck short
    for row in sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True):
        used = max((at for at, cell in enumerate(row, 1) if cell is not None), default=0)
        yield ["" if cell is None else " ".join(str(cell).split()) for cell in row[:used]]


def _check_size(size: int, source: Source) -> None:
    if size > MAX_BYTES:
        raise source.error("", f"unpacked, it is larger than the limit of {MAX_BYTES // 2**20} MB")
