"""Following the cards. The ledger says whose each card is, and a follower finds the streets."""

from tableside.play.dealing.draw import DrawFollower
from tableside.play.dealing.flop import FlopFollower
from tableside.play.dealing.follower import Follower
from tableside.play.dealing.open_face import OpenFaceFollower
from tableside.play.dealing.stud.follower import StudFollower
from tableside.rules.games import DRAW, FLOP, OPEN_FACE, STUD, Game

_FOLLOWERS = {
    STUD.name: StudFollower(),
    FLOP.name: FlopFollower(),
    DRAW.name: DrawFollower(),
    OPEN_FACE.name: OpenFaceFollower(),
}


def follower_of(game: Game) -> Follower:
    return _FOLLOWERS[game.family.name]
