"""What people paste along with a legal team of the made-up cards."""

LINK = "http://tb.example.com/?view&cards=4x1ig;2x2skc;3x20dps;3x21dps"
OTHER = "http://tb.example.com/?view&cards=2x3dps;3x20dps;3x4jl"
TYPED = "4x Otter: River Scout\n2x Puffin: Cliff Diver\nLow Tide\nFog Bank"

_CHANGES = (
    *("4x Thing", "4x Raven: Bad Nws", "Imprisoned", "+ Imprisoned", "Imprisond", "2x Nobody", "& 3x28uxm"),
    *("3x Otter: River Scout", "make it three Puffin", "swap Low Tide for Imprisoned", "drop puffin"),
    *("Low Tide -> Teamwork", "I'm also running Teamwork", "oh and 2 raven too", "Thing: Some Other"),
    *("Low Tide out, Teamwork in", "raus: low tide", "Built around Otter", "Hope nobody brings Shriek"),
    *("4x thing", "doc ock goes in", "and Mr Newt", "Puffin's out", "3 dice on thing", "DPS 9 too"),
    "swap thrwn car for imprisond",
)
_FIRST_LINES = ("Imprisoned", "My team: 5x Raven Bad News", "four Raven bad news", "Team: 4x Thing")
DOUBTED = (
    *(f"{LINK}\n{line}" for line in _CHANGES),
    *(f"{LINK} plus 4x Thing: Grim Ben", f"4x Thing: Grim Ben and {LINK}", f"{LINK} + Teamwork"),
    *(f"{line}\n{TYPED}" for line in _FIRST_LINES),
    *(f"{TYPED}\nNote: Imprisoned replaces Low Tide", f"{TYPED}\nDescription\n4x Thing: Grim Ben"),
    f"{TYPED}\nFormat: ours, plus 4x Thing",
)

_TALK = (
    *("here's my team, good luck", "One thing: can I switch to the later round?"),
    *("1x Low Tide", "Bad news!", "Really?"),
    *("See you at 6:30", "Team: Imprisoned", "4x Oter: River Scout", "I have played it 3x already"),
)
HARMLESS = (
    *(f"{LINK}\n{line}" for line in _TALK),
    *(f"Raven: {LINK}", f"[Raven Bad News]({LINK})", f"here's my team, good luck\n{LINK}\nthanks, bye"),
    LINK.replace("3x20dps", "3x2\n0dps"),
    *(f"{line}\n{TYPED}" for line in ("🔥 Shore Leave 🔥", "Otter Pops", "Team: Imprisoned")),
    *(f"{TYPED}\nNote: I will be late", f"{TYPED}\nDescription\nIt wins by turn five"),
)

SHEETS = (
    f"Player,Team\nPlayer A,{LINK}\nPlayer B,\nPlayer C,{OTHER}",
    f"Player\tTeam\tComments\nPlayer A\t{LINK}\talso 4x Thing: Grim Ben",
    f"Player;Team\nPlayer A;{OTHER};9x1ig\nPlayer A;{LINK}",
    f"Winter league\nTimestamp,Player,Link\n2026-01-05,Player A,{LINK}",
    f'Name,Your team\nPlayer A,"{TYPED}"',
    "Player,Card,Dice\nPlayer A,Otter,4\nPlayer A,Low Tide,3\nPlayer B,Fog Bank,3",
    "Name,Card 1,Card 2\nPlayer A,4x Otter,Low Tide",
)
_LIST = f"2x Elk: Crowned\n{TYPED}"
_POSTS = (
    "[25/12/2026, 18:02:11] {}: {}",
    "{} — Today at 6:02 PM\n{}",
    "{}\n — \nYesterday at 8:01 PM\n{}",
    "12/20/26, 20:01 - {}: .submit {}",
    "{}\n  8:01 PM\n{}",
    "<{}> {}",
)
CHATS = (
    *(f"{post.format('Player A', LINK)}\n{post.format('Player A', 'swap it for Elk')}" for post in _POSTS),
    *(f"{post.format('Player A', _LIST)}\n{post.format('Player B', _LIST)}" for post in _POSTS),
)
SINGLE_MESSAGES = tuple(
    post.format("Raven", team) for post in _POSTS for team in (LINK, f"{LINK}\nplus Imprisoned", TYPED)
)
