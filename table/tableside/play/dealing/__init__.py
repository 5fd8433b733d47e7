"""Following the cards. A ledger holds the evidence, and each family of games explains it."""

from tableside.play.dealing.draw import DrawFollower
from tableside.play.dealing.flop import FlopFollower
from tableside.play.dealing.follower import Follower
from tableside.play.dealing.open_face import OpenFaceFollower
from tableside.play.dealing.stud import StudFollower
from tableside.rules.games import Game


def follower_of(game: Game) -> Follower:
    if game.is_stud:
        return StudFollower()
    if game.is_open_face:
        return OpenFaceFollower()
    return DrawFollower() if game.is_draw else FlopFollower()
