"""A document's keywords, errata and rulings among the rest of their game."""

import shutil
from pathlib import Path

import pytest

import judge
from judge.errors import InputError

FORMATS = Path(__file__).parent / "formats"
BOOK = FORMATS / "rulebook.md"
TOLD = {"title": "Rules", "authority": "official", "game": "moths"}
CARDS = "code,name,text\nM-007,Gray Moth,Glide 1.\nM-008,Lamp Moth,Bask. Rest.\nM-009,Jar Moth,Swarm.\n"
FAQ = """# Notes\n## Errata
### Lamp Moth\nOld text: Rest.\n\nNew text: Land.\n### Jar Moth\nOld text: Swarm.\n\nNew text: Hover 1.
## Lamp Moth\nQ: Does it burn?\n\nA: No.\n## Timing\nQ: Who starts?\n\nA: If you ask during play, the host.
## Glossary\n### If\nA condition.\n### During (Obsolete)\nAn old word.\n### Host\nThe game's owner."""


@pytest.fixture
def rules(small_rules):
    return small_rules


@pytest.fixture(scope="module", params=["cards first", "cards last"])
def moths(request, bundled, tmp_path_factory):
    folder = tmp_path_factory.mktemp("moths")
    (folder / "cards.csv").write_text(CARDS)
    (folder / "faq.md").write_text(FAQ)
    imports = [(folder / "cards.csv", "Cards"), (BOOK, "Rules"), (folder / "faq.md", "FAQ")]
    with judge.open(shutil.copy(bundled.database.path, folder / "judge.db")) as rules:
        for path, title in imports[:: 1 if request.param == "cards first" else -1]:
            rules.import_(path, **TOLD | {"title": title})
        yield rules


def found(rules, name):
    return rules.look_up(name, "moths").results


def test_a_name_finds_the_keyword_and_its_number_the_rule(moths):
    (glide,), (rule,) = found(moths, "glide 2"), found(moths, "1.1")
    assert (glide.id, glide.title, glide.number) == ("moths/keyword/glide", "Glide N", "1.1")
    assert found(moths, "glide {2}") == found(moths, "glide {1}{U}") == (glide,)
    assert (found(moths, "glide"), rule.id) == ((glide,), "moths/rule/1-1")
    assert {"moths/rule/1-1", "moths/card/m-007"} <= {link.id for link in (*glide.links, *glide.backlinks)}


def test_errata_join_their_cards_and_only_a_whole_one_replaces_the_text(moths):
    errata = {
        name: moths.errata(name, game="moths").as_json()["results"] for name in ("m-007", "m-008", "m-009")
    }
    assert [(each["text"], each["whole"]) for (each,) in errata.values()] == [
        ("Glide 2.", True),
        ("Land.", False),
        ("Hover 1.", True),
    ]


def test_a_question_is_on_the_card_that_its_heading_names(moths):
    (card,) = found(moths, "moths/card/m-008")
    assert [link.name for link in card.backlinks if link.kind == "ruling"] == ["Does it burn?"]
    assert found(moths, "lamp moth")[0].kind != "section"


def test_a_glossarys_everyday_words_are_found_but_never_linked(moths):
    assert [link.name for link in found(moths, "Who starts?")[0].links] == ["Host"]
    assert [found(moths, word)[0].kind for word in ("if", "during")] == ["term", "term"]


def test_a_rulebook_of_the_last_release_gains_its_keywords_and_keeps_its_ids_and_rulings(
    small_release, database_path
):
    """The database was written by that release, and then emptied of the tables that are worked out."""
    now = {
        "term/glide": "keyword/glide",
        "term/hover-x": "keyword/hover",
        "section/swarm": "keyword/swarm",
        "section/gray-moth-m-007": "erratum/gray-moth-m-007",
        "rule/1-2": "rule/1-2",
    }
    shutil.copy(FORMATS / "rulebook.db", database_path)
    with judge.open() as rules:
        before = {old: found(rules, f"moths/{old}")[0] for old in now}
        assert [(entry.id, len(entry.house_rulings)) for entry in before.values()] == [
            (f"moths/{old}", 1) for old in now
        ]
        rules.import_(BOOK, **TOLD)
        for old, new in now.items():
            entry = found(rules, f"moths/{old}")[0]
            assert (entry.id, entry.house_rulings) == (f"moths/{new}", before[old].house_rulings)
        assert [entry.name for entry in rules.entries("keyword", "moths")] == [
            "Bask",
            "Glide",
            "Hover",
            "Swarm",
        ]


def test_a_later_documents_whole_erratum_takes_over_and_a_part_stands_beside_it(rules, tmp_path):
    for year, text in enumerate(
        ["This card now reads: Fly.", "This card now reads: Rest.", "It costs 3."], 2023
    ):
        (tmp_path / "errata.md").write_text(f"# Card errata\n## Gray Moth\n{text}")
        rules.import_(tmp_path / "errata.md", **TOLD | {"title": f"Errata {year}", "date": str(year)})
    assert sorted(entry.text for entry in rules.entries("erratum", "moths")) == ["It costs 3.", "Rest."]


@pytest.fixture
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("pages")


def test_a_folder_is_one_document_in_the_order_of_its_names(rules, folder):
    pages = {
        "10-keywords/index.md": "# Keywords\n## Glide\nFly on.",
        "9-setup.txt": "Deal five moths.",
        "cards/gray.mdx": "---\ntitle: Gray Moth\n---\n## Can it swim?\nNo.",
        "cards/meta.json": "{}",
        "README.md": "How to build this site.",
    }
    for name, text in pages.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    (report,) = rules.import_(folder, **TOLD)
    assert list(report.as_json()["added"]) == [
        "moths/section/9-setup",
        "moths/keyword/glide",
        "moths/section/gray-moth",
        "moths/ruling/can-it-swim",
    ]


def test_a_folder_of_editions_is_refused(rules, folder):
    for year in (2024, 2025):
        (folder / f"{year}.txt").write_text(f"1.1 Fly in {year}.\n1.2 Land.")
    with pytest.raises(InputError, match="same rule numbers"):
        rules.import_(folder, **TOLD)


def test_an_erratums_set_and_number_do_not_make_its_card_another_printing(rules, tmp_path):
    (tmp_path / "cards.csv").write_text(CARDS)
    (tmp_path / "errata.md").write_text("# Errata\n## Gray Moth (Core, 7)\nThis card should read: Glide 2.")
    for name in ("cards.csv", "errata.md"):
        rules.import_(tmp_path / name, **TOLD | {"title": name})
    (correction,) = rules.errata("M-007", game="moths").results
    assert (correction.erratum.text, correction.notes) == ("Glide 2.", ())


def test_a_house_ruling_on_a_keywords_rule_is_on_the_keyword(rules, tmp_path):
    names = {"1.1": "Glide", "1.10": "Bask"}
    book = [f"{number}. {name}\n\n{number}a {name} is a keyword." for number, name in names.items()]
    (tmp_path / "rules.txt").write_text("\n\n".join(["1. Keywords", *book]))
    rules.import_(tmp_path / "rules.txt", **TOLD)
    on = {n: rules.add_ruling(n, "Say so.", about=[n], game="moths").id for n in ("1.1", "1.1a", "1.10a")}
    assert set(found(rules, "glide")[0].house_rulings) == {on["1.1"], on["1.1a"]}
    assert found(rules, "bask")[0].house_rulings == [on["1.10a"]]
