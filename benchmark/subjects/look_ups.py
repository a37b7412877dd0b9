"""The commands that a judge waits for at the table."""

from collections.abc import Iterator

from benchmark.bench import PROGRAMS, Bench, Row, command, times
from benchmark.timing import Job
from judge import paths
from judge.ask.meaning import has_extra, has_model

QUESTION = "does my ally still count as a sidekick in the used pile?"
LINK = "https://tb.dicecoalition.com/?cards=2x31xfc;2x16smc;2x113fus;2x13wf;2x87xfc;4x86gaf;4x119gotg;2x59gotg;3x27fus"
LOOK_UPS = {"show": "overcrush", "errata": "thing grim ben", "search": "used pile"}


def rows(bench: Bench) -> Iterator[Row]:
    database = bench.loaded()
    slower = {
        "A misspelled name": (Job(command(database, "show", "overcrsh")), 3),
        "`team`": (Job(command(database, "team", LINK, "--format", "golden")), 2.3),
        "`cards`": (Job(command(database, "cards", "reroll", "cost:2..4", "format:modern")), 3),
        "`ask`": (Job(command(database, "ask", QUESTION)), 2.3),
    }
    if has_extra() and has_model(model := paths.model_directory()):
        job = Job(command(database, "ask", QUESTION), environment={"JUDGE_MODEL": model})
        slower["`ask` with the model"] = (job, 10)
    peer = [PROGRAMS / "sqlite-utils", "search", database, "wordings", "used pile", "--limit", "10"]
    jobs = {"peer": Job([str(part) for part in peer])}
    for name, typed in LOOK_UPS.items():
        jobs |= {f"{name} {size}": Job(command(bench.loaded(size), name, typed)) for size in (1, 10)}
    costs = bench.measure(jobs | {label: job for label, (job, _) in slower.items()})
    floor, other = (costs[job].seconds * 1000 for job in ("floor", "peer"))
    print(f"The floor took {floor:.0f} ms, and `sqlite-utils search` {other:.0f} ms.\n")
    for name in LOOK_UPS:
        real, large = f"{name} 1", f"{name} 10"
        yield Row(f"`{name}`, times the floor", times(costs, real), 1.5)
        yield Row(f"`{name}`, times `sqlite-utils search`", times(costs, real, "peer"), 0.4)
        yield Row(f"`{name}` at 10 times the size, times as slow", times(costs, large, real), 1.3)
    yield Row("A look-up, peak MB", max(costs[f"{name} 1"].megabytes for name in LOOK_UPS), 40)
    for label, (_, limit) in slower.items():
        yield Row(f"{label}, times the floor", times(costs, label), limit)
