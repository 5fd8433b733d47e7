"""Following a hand in which the dealer keys only the bets.

Keys trail the players and the camera trails both, so nothing that is worked out is final. After
each event, `inference` plays the whole hand again from the keyed actions, the folds and the cards.
"""
