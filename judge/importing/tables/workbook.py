"""An Excel workbook's sheets, each as the text of a CSV file."""

import csv
import io
import re
import warnings
import zipfile
from functools import partial
from typing import Any

from judge import limits
from judge.errors import InputError
from judge.packs.archives import ZIP_ERRORS

# openpyxl passes on whatever its zip and XML parsers raise.
_DAMAGE = (*ZIP_ERRORS, LookupError, TypeError, SyntaxError)
_HYPERLINK = re.compile(r'=\s*HYPERLINK\(\s*"([^"]+)"', re.I)


def is_workbook(data: bytes) -> bool:
    """One that is cut short may lack its `xl/workbook.xml`."""
    return data.startswith(b"PK\x03\x04") and bool(re.search(b"xl/(?:work|theme)", data))


def read_workbook(data: bytes, name: str, links_with: str | None = None) -> dict[str, str]:
    """The visible sheets that hold anything, by title.

    With `links_with`, a cell is read as the address that it links to, if only that has those letters in it.
    Without, the words that are struck out within a cell are left out.
    """
    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limits.FILE_BYTES:
            raise InputError(f"{name} unpacks to over {limits.FILE_BYTES:,} bytes. Save its sheet as CSV.")
        with warnings.catch_warnings(action="ignore"):
            values = openpyxl.load_workbook(io.BytesIO(data), data_only=True, rich_text=not links_with)
            formulas = openpyxl.load_workbook(io.BytesIO(data)) if links_with else values
    except _DAMAGE as error:
        raise InputError(f"{name} is not a workbook that can be read ({error}). Save it as CSV.") from None
    visible = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    texts = {sheet.title: _as_csv(sheet, formulas[sheet.title], name, links_with) for sheet in visible}
    if filled := {title: text for title, text in texts.items() if text.strip(",\r\n")}:
        return filled
    raise InputError(f"{name} is empty. Save it again.")


def _as_csv(values: Any, formulas: Any, name: str, links_with: str | None) -> str:
    if values.max_row * values.max_column > limits.FILE_LINES:
        raise InputError(f"{name} has a sheet of over {limits.FILE_LINES:,} cells. Save it as CSV.")
    text = io.StringIO()
    rows = zip(values.iter_rows(), formulas.iter_rows(), strict=True)
    csv.writer(text, lineterminator="\n").writerows(map(partial(_text, links_with), *pair) for pair in rows)
    return text.getvalue()


def _text(links_with: str | None, cell: Any, formula: Any) -> str:
    from openpyxl.utils.escape import unescape

    runs = cell.value if isinstance(cell.value, list) else [cell.value]
    kept = (run for run in runs if run is not None and not (hasattr(run, "font") and run.font.strike))
    # Excel saves a carriage return as _x000D_, and openpyxl leaves it so.
    shown = unescape("".join(map(str, kept)))
    written = _HYPERLINK.match(str(formula.value))
    link = cell.hyperlink.target if cell.hyperlink else written and written[1]
    # Excel keeps a cell's old link when its text is typed over.
    return str(link) if link and links_with and links_with in link and links_with not in shown else shown
