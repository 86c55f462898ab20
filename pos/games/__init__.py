"""The rules of every game, as pure functions on frozen records."""

from pos.games.fantan import FanTan
from pos.games.keno import Keno
from pos.games.moko import Moko
from pos.games.rules import Rules

GAMES: dict[str, Rules] = {rules.key: rules for rules in (Moko(), Keno(), FanTan())}
