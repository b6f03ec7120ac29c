"""The words that the reader knows. They suggest; where arithmetic can tell, it decides."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from pokerlab.histories.cells import plain, squeezed

COSTS, GAINS = ("cost", "in"), ("gain", "prize", "winnings", "out")
MONEY = ("result", "loss", "running", *COSTS, *GAINS)
EXTRAS = ("more_cost", "rebuys", "entries", "fee", "bonus")
_HEADINGS = tomllib.loads(Path(__file__).with_name("headings.toml").read_text(encoding="utf-8"))
_ROLES = {role: "|".join(own).format_map(_HEADINGS) for role, own in _HEADINGS["whole"].items()}
_PARTS = {role: "|".join(own) for role, own in _HEADINGS["within"].items()}
TOTAL = re.compile(
    r"\b((sub ?)?tota+l[es]?|sum|su[m]+[ae]|som|(zwischen|gesamt)summe|(ins)?gesamt|overall|average"
    r"|avg|mean|median|razem|итого|всего|合計|合计|总计)\b"
)
SUMMARY = re.compile(
    rf"(?=.*({TOTAL.pattern}|net|profit|hour|rate|roi|best|worst|biggest|sessions|bankroll|ytd))"
    rf"(({TOTAL.pattern}|grand|net|profit|loss|result|hourly|per|hours?|rate|roi|best|worst|biggest"
    r"|win\w*|sessions?|bankroll|current|year|month|buy|ins?|cash|outs?|played|ytd|\d+"
    r"|start(ing)?|now)( |$))+$"
)
NO_POKER = re.compile(
    r"(?!no |.*freeroll)(\w+ )?(deposit(o|s|ed)?|withdr[ae]w(als?|n)?|transfer(s|red)?|rakeback"
    r"|einzahlung|depot|retrait|retiro|(carried|brought) (over|forward)|top(ped)? up|slots?|craps"
    r"|(opening|start(ing)?|initial) (balance|bankroll)|black ?jack|roulette|baccarat|bonus$"
    r"|sportsbook|(video|three card|3 card) poker|betting|bets?$|ultimate texas|casino hold"
    r"|caribbean stud|pai gow|live (dealer|casino))\b"
)
# Some words mean poker wherever they stand, and others only among themselves.
POKER = re.compile(
    r".*\b(poker|hold ?em|texas|omaha|stud|razz|horse$|[npf]l[hoe]*\d*|\d+ ?(nl|plo|max)|limit|ring"
    r"|cash(?! ?(out|back))|cashgame|zoom|[ms]tts?|sngs?|(sit|spin) (and |n )?go|freeroll|bounty"
    r"|p?ko|knockout|tourn\w+|turnier|torneo|turbo|hyper|deep ?stack|satellite|gtd|freezeout"
    r"|short deck|big o|badugi|courchevel)\b"
    r"|((live|online|home|game|session|mixed|draw|heads up|series|event|daily|nightly|weekly|spins?"
    r"|million|special|main|big|hot|\d+|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)"
    r"( |$))+$"
)
PAYMENT = re.compile(r".*\b(buy ?in|registration|fee|cash ?out|prize|payout|winnings)$")
LOST = re.compile(r"l$|(\w+ )?buy ?in\b|.*\b(loss|lost|lose|losing|down|verlust|verloren|debit)\b")
YES_OR_NO = re.compile(r"([wlyn]|win|won|loss|lost|lose|even|yes|no|true|false)?$")
ERROR = re.compile(r"#[A-Z][A-Z/0]+[!?]?$|Err:\d+")


@lru_cache(1 << 12)
def role_of(heading: str) -> str:
    """Empty if the heading is unknown."""
    if re.search(r"(?i)%|/ ?(h|hr|hour|100)\b", heading):
        return "" if re.search(r"\b(my|own|sold|share|stak|back|swap)", plain(heading)) else "rate"
    bare = re.sub(r"\+ ?/? ?[-−]|±", "net", heading[:80]).replace("#", " num ")
    bare = re.sub(r"(?i)[ _(\[]+(in )?(usd|eur|gbp|cad|aud|chf|chips|\w?[$€£])\W*$", "", bare)
    words = plain(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", bare))
    whole = (role for role, own in _ROLES.items() if re.fullmatch(own, squeezed(bare)))
    part = (role for role, own in _PARTS.items() if re.search(rf"\b({own})\b", words))
    return next(whole, "") or next(part, "")
