"""Drawing cards, chips, people and tables, for training and for recordings."""
