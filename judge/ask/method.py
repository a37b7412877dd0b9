"""The word lists and limits of `ask`. The site's script is sent every name here that is in capitals."""

from judge.text.names import words
from judge.text.stems import stems

# Reading a question

# Words that ask only for an entry's text.
ASKING = words("card current define definition errata erratum keyword now rule text wording")
AUXILIARIES = words("am are can could did do does is may must should will would")
# The kinds of answer that a question may ask for. The first with one of its phrases in the question counts.
FORMS = {
    "amount": ("how many", "how much", "how often"),
    "length": ("how long",),
    "who": ("who", "whos", "whose"),
    "where": ("where", "wheres"),
    # "When" also opens conditions, and names such as "when fielded".
    "when": tuple(f"when {word}" for word in (*AUXILIARIES, "exactly")),
    "why": ("why",),
    "open": ("what happens", "what if", "what now", "now what"),
    "which": ("which",),
    "what": ("what", "whats", "wat", "define", "explain"),
    "how": ("how",),
    "choice": ("or",),
}
YES_OR_NO = "yes or no"
# The weight of a stem that no rule uses.
UNKNOWN = 30
# The letters that a word needs to be taken for a name that is one slip away.
NAME_SLIP = 5
# These may stand between a card's name and a word that says which printing.
JOINING = words("from in of the")
RULE_NUMBER = r"\b(?:[A-Za-z]\.[0-9]+|[A-Za-z]?[0-9]+\.[0-9a-z]+)(?:\.[0-9a-z]+)*"
# The most words in a name, and in one that has nicknames or short forms.
NAME_WORDS, SHORT_NAME = 7, 4
# After so many cards, further names are only words.
MOST_CARDS = 12

# Ranking and showing

# So many entries are weighed for their words. A rulebook's have no questions, so a pack's would crowd them
# out if so many of those kinds were not weighed in any case.
BY_WORDS, BY_NUMBER, NUMBERED = 30, 10, ("rule", "section")
# So many of an entry's closest questions count.
CLOSEST = 3
# An entry with this many stems is not brief at all.
AMPLE = 30
# The most rules that are shown, and the most printings of each card.
MOST_PASSAGES, MOST_PRINTINGS = 5, 5
# A house ruling bears on a question when one of its sentences, with its title, has this share of it.
SAME_POINT = 0.5

# Matching a stored question

# The questions of so many of the best entries are compared, and so many of the closest are read in full.
COMPARED, READ = 3, 5
# The least share of two questions' weight that they must have in common.
SAME = 0.8
# What a word of the question counts against that share when only the stored answer has it.
IN_THE_ANSWER = 0.5
FILLERS = stems(
    """again also consider count during either ever give goes let make now put right show thing time too
    toward when where while whose"""
)
# With one of these in only one of two questions, the same facts turn Yes into No.
TURNING = stems(
    """cancel except forbidden gone instead lose must need never not off only optional prevent stop unless
    without"""
)
# These say whose dice, or which of them, so a stored question that has one is about no others.
NARROWING = stems("all another both different each every first last next opponent other own second")
# These mean nothing without the word after them: "two blockers" are not "two attackers".
BINDING = stems("after before opponent own several 2")
OPPOSITES = [stems(pair) for pair in ("before after", "up down", "more less", "same different")]
THIRD_PERSON = words("he hes her his she their they")
