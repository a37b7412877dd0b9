"""Make the README's pictures from the bundled packs. It needs the `test` extra, Chromium and pdftoppm."""

import subprocess
import tempfile
from pathlib import Path

import judge
from tests.chromium import launched

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
SECOND_PAGE = ("-f", "2", "-l", "2", "-singlefile", "-gray", "-r", "100", "-png")

with tempfile.TemporaryDirectory() as folder, judge.open(Path(folder, "judge.db")) as rules:
    rules.print_reference(Path(folder, "rules.pdf"))
    subprocess.run(["pdftoppm", *SECOND_PAGE, Path(folder, "rules.pdf"), PICTURES / "page"], check=True)
    rules.render(Path(folder, "site"))
    with launched() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 640}, device_scale_factor=2)
        page.goto(Path(folder, "site", "index.html").as_uri())
        page.fill("input[type=search]", "can I split range damage?")
        page.wait_for_selector("#results .quote")
        page.locator("input[type=search]").blur()
        page.screenshot(path=PICTURES / "phone.png")
