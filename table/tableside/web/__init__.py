"""The dashboard: the dealer's, the floor's and the set-up page."""
