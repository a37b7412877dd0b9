"""Back returns to the very place, in the folder and in the single file. Each test scrolls before it taps."""

from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.browser.checks import BOX, ROWS


def scroll_to(target):
    """Brings `target` to the middle of the screen, and gives how far the page is then scrolled."""
    place = target.evaluate("(node) => (node.scrollIntoView({block: 'center'}), scrollY)")
    assert place > 0
    return place


def back_to(page, place):
    page.go_back()
    stays_at(page, place)


def stays_at(page, place):
    page.wait_for_function("(place) => scrollY === place", arg=place, timeout=20_000)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert page.evaluate("scrollY") == place


def test_after_a_definition_or_a_reference_at_an_address_with_an_anchor(every_way, small):
    for page in every_way("skirmish/keywords", small):
        sheet, title = page.locator("dialog"), page.locator("h1:visible")
        page.locator("main .initials a:visible").nth(2).tap()
        link = page.locator("main a[data-entry]:visible").nth(20)
        place = scroll_to(link)
        link.tap()
        expect(sheet).to_be_visible()
        back_to(page, place)
        expect(sheet).to_be_hidden()
        link.tap()
        page.get_by_role("link", name="Open its page").tap()
        expect(title).not_to_have_text("Keywords")
        back_to(page, place)
        # A sheet that is closed by hand costs no press of Back.
        link.tap()
        page.get_by_role("button", name="Close").tap()
        page.go_back()
        stays_at(page, 0)
        expect(title).to_have_text("Keywords")


def test_after_a_search(every_way, small):
    for page in every_way("skirmish/keywords", small):
        for place, way_back in ((1000, "clear"), (1500, "back"), (2000, "open and back")):
            page.evaluate("(place) => scrollTo(0, place)", place)
            page.locator(BOX).tap()
            page.keyboard.type("elma")
            expect(page.locator(ROWS).first).to_contain_text("Elma")
            if way_back == "open and back":
                page.locator(ROWS).first.tap()
                expect(page.locator("h1:visible")).to_have_text("Elma")
                page.go_back()
                expect(page.locator(BOX)).to_have_value("elma")
            page.fill(BOX, "") if way_back == "clear" else page.go_back()
            expect(page.locator("#results")).to_be_hidden()
            stays_at(page, place)


def test_in_a_long_list_of_results_and_in_a_filtered_list(every_way, small):
    for page in every_way("skirmish/rulings", small):
        page.get_by_role("textbox", name="Filter by").fill("blocking")
        expect(page.locator(".filter:visible")).to_contain_text("found")
        rows = page.locator("main .filtered a:visible")
        count, place = rows.count(), scroll_to(rows.nth(15))
        rows.nth(15).tap()
        expect(page.locator("h1:visible")).not_to_have_text("Rulings")
        back_to(page, place)
        expect(rows).to_have_count(count)

        page.fill(BOX, "wall")
        page.get_by_role("button", name="Show more").tap()
        row = page.locator(ROWS).nth(65)
        expect(page.locator(f"{ROWS} .below").first).to_be_attached()
        expect(page.locator("#results")).not_to_contain_text("Cards are not loaded yet")
        place = scroll_to(row)
        row.tap()
        expect(page.locator("#results")).to_be_hidden()
        back_to(page, place)
        expect(row).to_be_in_viewport()
        # The browser itself scrolls when rows above grow, and that is not the reader moving on.
        page.evaluate("""() => {
            document.querySelector("#results .below").append("word ".repeat(50));
            dispatchEvent(new Event("scroll"));
        }""")
        stays_at(page, place)


def test_cards_that_load_late_leave_a_long_list_where_it_is(phone, small):
    page, held = phone("about:blank"), []
    page.route("**/data/cards*", lambda route: held.append(route))
    page.goto(f"{small.address}skirmish/rulings.html")
    page.fill(BOX, "wall")
    page.get_by_role("button", name="Show more").tap()
    expect(page.locator(f"{ROWS} .below").first).to_be_attached()
    row = page.locator(ROWS).nth(65).element_handle()
    scroll_to(row)
    expect(page.locator("#results")).to_contain_text("Cards are not loaded yet")
    page.unroute("**/data/cards*")
    for route in held:
        with suppress(Error):
            route.continue_()
    expect(page.locator("#results")).not_to_contain_text("Cards are not loaded yet")
    assert row.evaluate("(node) => node.isConnected")


def test_after_a_roll(every_way, small):
    for page in every_way("skirmish/roll", small):
        page.get_by_role("button", name="Roll").tap()
        effect = f"Effect {page.get_by_label('or give your own roll').input_value()}"
        page.locator(".outcome h2 a:visible").wait_for()
        page.evaluate("scrollTo(0, 60)")
        page.locator(".outcome h2 a:visible").tap()
        expect(page.locator("h1:visible")).to_have_text(effect)
        back_to(page, 60)
        expect(page.locator(".outcome h2:visible")).to_have_text(effect)


def test_after_a_quiz_answer(every_way, small):
    for page in every_way("skirmish/quiz", small):
        page.get_by_role("button", name="Show the answer").tap()
        question = page.locator(".question").inner_text()
        page.evaluate("scrollTo(0, 120)")
        page.locator(".quiz .answer h2 a").tap()
        expect(page.locator("h1:visible")).not_to_have_text("Quiz")
        back_to(page, 120)
        expect(page.locator(".question")).to_have_text(question)
        expect(page.locator(".quiz .answer")).to_be_visible()
