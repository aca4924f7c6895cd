import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_table_of_folders_is_the_contract_that_import_linter_holds():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    (layers,) = (each["layers"] for each in contracts["contracts"] if each.get("exhaustive"))
    page = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## ")[0]
    rows = re.findall(r"^\| (`.*?`) \|", page, re.MULTILINE)
    assert [row.replace("`", "").replace(",", " |") for row in rows] == layers
