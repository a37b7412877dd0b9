"""The tools, alone and through `judge mcp`."""

import asyncio
import builtins
import io
import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from judge import InputError
from judge.assistant.quotes import Cite, whole_sentences
from judge.assistant.tools import Tools
from judge.text.symbols import Symbols

STING = "When this bee attacks, it deals 1 damage to a drone."


@pytest.fixture
def tools(hive):
    return Tools(hive, "hive")


def test_a_look_up_has_ids_sources_and_warnings_and_no_text_that_is_out_of_force(tools):
    found = tools.look_up(["sting", "hover", "1hv", "nectar"])
    for piece in (
        "[hive/keyword/sting] Sting",
        "Source: Hive rules, 2024-03-01 (official, restated)",
        "Warning: The first printing leaves this out.",
        "Rulings: [hive/ruling/two-stings]",
        "Superseded, and left out: the wording of First rules",
        "gathers two pollen",
        '"nectar" was not found.',
    ):
        assert piece in found
    assert "never be blocked" not in found
    assert "nine pollen" not in found


def test_a_house_ruling_stands_beside_its_entry(rules):
    ruling = rules.add_ruling("Slow play", "Count it twice.", about=["Overcrush"], event="League")
    assert f"House ruling [{ruling.id}] for League:\nCount it twice." in Tools(rules).look_up(["overcrush"])


def test_the_outline_leads_to_entries(tools):
    assert "keyword (2)" in tools.outline()
    assert tools.outline("combat") == tools.outline("combating") == "[hive/keyword/sting] Sting"
    assert "[hive/erratum/worker-night-shift]" in tools.outline("Errata")


def test_a_name_that_only_another_game_has_points_there(rules):
    found = Tools(rules, "shadow-dice").look_up(["overcrush"])
    assert "The game dice-masters has it: [dice-masters/keyword/overcrush]" in found


def test_errata_gives_a_held_text_that_may_correct_the_card(small_rules, make_pack):
    card = "## Drone\n- kind: card\n\nGathers one pollen.\n\n"
    section = "## Drone\n- kind: section\n\nIt now gathers two."
    small_rules.import_(make_pack(card + section, game="hive"))
    assert "[hive/section/drone] Drone\nIt now gathers two." in Tools(small_rules, "hive").errata("drone")


@pytest.mark.parametrize(
    ("entry", "quote", "shown"),
    [
        ("hive/keyword/sting", STING, STING),
        ("keyword/sting", f"{STING}\n It can’t sting a queen", f"{STING} It can't sting a queen."),
        ("ruling/two-stings", "Yes. Damage stays until the turn ends.", None),
        ("erratum/worker-night-shift", "This bee gathers two pollen.", None),
    ],
)
def test_whole_sentences_pass_and_are_shown_as_held(tools, entry, quote, shown):
    assert "Source: Hive rules" in tools.give_ruling("Yes.", [Cite(entry, quote)])
    assert tools.ruling.cites[0].quote == (shown or quote)


@pytest.mark.parametrize(
    ("entry", "quote", "cause"),
    [
        ("keyword/sting", "It can sting a queen.", "not one or more whole sentences"),
        ("keyword/sting", "sting a queen.", "not one or more whole sentences"),
        ("keyword/sting", "When this bee attacks", "not one or more whole sentences"),
        ("keyword/sting", f"It can't sting a queen. {STING}", "not one or more whole sentences"),
        ("keyword/sting", " ", "not one or more whole sentences"),
        ("keyword/hover", STING, "not one or more whole sentences"),
        ("keyword/hover", "A hovering bee can never be blocked.", "not in force"),
        ("card/1hv", "This bee gathers nine pollen.", "Quote hive/erratum/worker-night-shift"),
        ("keyword/swim", STING, "no entry has this id"),
        ("dice-masters/keyword/ally", STING, "a rule of dice-masters"),
    ],
)
def test_any_other_quote_fails_and_is_named(tools, entry, quote, cause):
    with pytest.raises(InputError, match=rf"Cite 2 \({entry}\): .*{cause}"):
        tools.give_ruling("Yes.", [Cite("keyword/sting", STING), Cite(entry, quote)])
    assert tools.ruling is None


def test_a_rule_is_quoted_with_or_without_its_number():
    text = "7.2 Sting is a keyword.\n7.2a It deals 1 damage (see Dr. Drone.) Queens are safe."
    quote = "It deals 1 damage (see Dr. Drone.)"
    assert whole_sentences(quote, text, Symbols({})) == f"7.2a {quote}"
    assert whole_sentences("It deals 1 damage (see Dr.", text, Symbols({})) is None


def test_a_ruling_needs_a_cite(tools):
    with pytest.raises(InputError, match="from 1 to"):
        tools.give_ruling("Yes.", [])


def test_a_players_premise_does_not_pass_for_a_rule(tools):
    assert "which is no rule" in tools.give_ruling("Yes.", [Cite("ruling/two-stings", "Stings add up.")])


def test_usual_results_are_brief(imported):
    tools = Tools(imported)
    results = [
        tools.ask("does overcrush work when the blocker regenerates?"),
        tools.search("used pile"),
        tools.look_up(["overcrush"]),
        tools.outline(),
        tools.cards("global"),
        tools.errata("thing grim ben"),
        tools.check_team("2x 93avx", "golden"),
    ]
    assert all(50 < len(result.encode()) < 4000 for result in results), list(map(len, results))


def test_no_tool_reads_a_file_or_writes(made_up, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("secret.toml", "golden", "team.txt"):
        Path(name).write_text('title = "MARKED"\n')
    opened, real = [], builtins.open
    for module in (builtins, io):
        monkeypatch.setattr(
            module, "open", lambda file, *a, **k: opened.append(str(file)) or real(file, *a, **k)
        )
    tools, before, said = Tools(made_up), Path(made_up.path).read_bytes(), []
    for path in ("secret.toml", str(tmp_path / "team.txt"), "golden", "golden+secret.toml"):
        calls = [(tool, path) for tool in (tools.ask, tools.search, tools.outline, tools.cards, tools.errata)]
        calls += [(tools.look_up, [path]), (tools.cards, f"format:{path}"), (tools.search, "ally", path)]
        calls += [
            (tools.check_team, path),
            (tools.check_team, "2x 93avx", path),
            (tools.ask, f"is 93avx banned in {path}"),
        ]
        for tool, *arguments in [*calls, (tools.give_ruling, path, [Cite(path, path)])]:
            with suppress(InputError):
                said.append(tool(*arguments))
    assert [name for name in opened if Path(name).name in ("secret.toml", "golden", "team.txt")] == []
    assert len(said) > 20
    assert "MARKED" not in "".join(said)
    assert (Path(made_up.path).read_bytes(), len(os.listdir())) == (before, 3)


def test_the_sdks_client_drives_the_command(hive):
    arguments = ["-m", "judge", "mcp", "--db", hive.path, "--game", "hive"]

    async def session():
        async with Client(StdioServerParameters(command=sys.executable, args=arguments)) as client:
            cite = {"id": "hive/keyword/sting", "quote": STING}
            return (
                client.instructions,
                (await client.list_tools()).tools,
                await client.call_tool("look_up", {"names": ["sting"]}),
                await client.call_tool("give_ruling", {"verdict": "Yes.", "cites": [cite]}),
                await client.call_tool("give_ruling", {"verdict": "No.", "cites": [cite | {"quote": "No."}]}),
            )

    instructions, offered, found, passed, failed = asyncio.run(session())
    assert "an erratum before the printed text" in instructions
    assert {tool.name for tool in offered} == {
        *("ask", "search", "cards", "errata", "look_up", "outline", "check_team", "give_ruling")
    }
    assert all(
        tool.annotations.read_only_hint and "game" in tool.input_schema["properties"] for tool in offered
    )
    assert STING in found.content[0].text
    assert (passed.is_error, failed.is_error) == (False, True)
    assert "Cite 1 (hive/keyword/sting)" in failed.content[0].text
