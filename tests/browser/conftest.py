"""A phone in real Chromium, and sites for it that are rendered once for all tests and workers."""

import shutil

import pytest
from playwright.sync_api import expect

import judge
from tests.browser.hosting import Host
from tests.chromium import launched
from tests.made_up.skirmish import import_skirmish
from tests.sites import rendered_once

# For a busy machine. A test that passes does not wait this long.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def phone(browser):
    """Opens an address at 360 px. A console error or a request to another host fails the test."""
    faults, contexts = [], []

    def check(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")):
            faults.append(f"outside request: {request.url}")

    def phone(address, service_workers="block", missing=False, **options):
        """With `missing`, files that cannot be had are no fault."""
        context = browser.new_context(
            viewport={"width": 360, "height": 740}, has_touch=True, service_workers=service_workers, **options
        )
        contexts.append(context)
        context.on("request", check)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        if not missing:
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(address)
        return page

    yield phone
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def host(tmp_path):
    """A host with nothing rendered yet."""
    host = Host(tmp_path)
    yield host
    host.stop()


@pytest.fixture(scope="session")
def published(rendered, imported):
    """A host of the whole site with the made-up cards, and of the single file beside it."""
    return rendered("imported", imported, single=True)


@pytest.fixture(scope="session")
def bare(rendered, bundled):
    """A host of the site with nothing imported."""
    return rendered("bare", bundled, game="dice-masters")


@pytest.fixture(scope="session")
def small(rendered, bundled, tmp_path_factory):
    """A host of one made-up game, and of its single file. Its pages load several times faster."""
    folder = tmp_path_factory.mktemp("skirmish")
    with judge.open(shutil.copy(bundled.path, folder / "judge.db")) as rules:
        import_skirmish(rules, folder)
        return rendered("small", rules, single=True, game="skirmish")


@pytest.fixture
def every_way(request, phone):
    """Opens a page of `site`, or else of `published`, as a folder and as one file; or `hosted` too."""

    def every_way(path="index", site=None, hosted=False, **options):
        site = site or request.getfixturevalue("published")
        addresses = [f"{site.folder.as_uri()}/{path}.html", f"{site.single_file.as_uri()}#{path}"]
        first, *others = [f"{site.address}{path}.html"] * hosted + addresses
        yield (page := phone(first, **options))
        for address in others:
            page.evaluate("localStorage.clear(), sessionStorage.clear()")
            page.goto(address)
            yield page

    return every_way


@pytest.fixture(scope="session")
def rendered(once_for_all_workers):
    """`rendered(name, rules, single=False, **options)` hosts a site that is made once. Do not change it."""
    hosts = {}

    def rendered(name, rules, single=False, **options):
        if name not in hosts:
            hosts[name] = Host(rendered_once(once_for_all_workers, name, rules, single, **options))
        return hosts[name]

    yield rendered
    for host in hosts.values():
        host.stop()
