"""The page model that the site and the print share."""

import pytest

from judge.errors import InputError
from judge.publish.articles import safe_address
from judge.publish.reference import publishable, reference

HOUSE = "## Late arrivals\n- kind: ruling\n- about: Veil\n\n- Five *whole* minutes.\n"


@pytest.fixture(scope="module")
def model(imported):
    return reference(imported.database, "dice-masters")


def test_every_entry_is_in_one_section(imported, model):
    listed = [article.id for section in model.sections for article in section.articles]
    assert sorted(listed) == sorted(entry.id for entry in imported.entries())


def test_the_copying_guide_is_in_reading_order(model):
    guide = model.section("copying")
    assert [article.name for article in guide.articles[:2]] == ["Copying Stats", "Copying Abilities"]


def test_an_exact_erratum_has_its_printed_text_and_diff(model):
    erratum = model.articles["dice-masters/erratum/thing-grim-ben"]
    assert erratum.printed.code == "93avx"
    assert {run.op for run in erratum.printed.diff} == {"same", "added", "removed"}
    assert erratum.others == ()


def test_a_house_ruling_is_plain_text_apart_and_does_not_date_the_rest(small_rules, make_pack):
    before = reference(small_rules.database, "dice-masters")
    small_rules.import_(make_pack(HOUSE, authority="house", date="2099-01-01"))
    model = reference(small_rules.database, "dice-masters")
    (ruling,) = model.section("house").articles
    assert ruling.passage.blocks[0].lines[0].pieces[0].text == "- Five *whole* minutes."
    assert model.articles["dice-masters/keyword/veil"].house_rulings == (ruling.id,)
    assert (model.date, model.house_date) == (before.date, "2099-01-01")


def test_a_public_reference_holds_no_trace_of_an_import(small_rules, make_pack):
    fresh = reference(small_rules.database, "dice-masters")
    small_rules.import_(
        make_pack("## Veil\n- kind: keyword\n- also: Mist\n\nIt hides.\n", authority="official")
    )
    with publishable(small_rules.database, public=True) as database:
        assert reference(database, "dice-masters") == fresh != reference(small_rules.database, "dice-masters")


def test_an_imported_game_has_no_public_reference(small_rules, make_pack, tmp_path):
    small_rules.import_(make_pack("## Volley\n- kind: keyword\n\nShoot first.\n", game="skirmish"))
    with pytest.raises(InputError, match="Leave out --public"):
        small_rules.render(tmp_path / "site", "skirmish", public=True)


@pytest.mark.parametrize("address", ["javascript:alert(1)", " JavaScript:x", "data:text/html,x", "//x", None])
def test_only_web_addresses_are_linked(address):
    assert safe_address(address) is None
