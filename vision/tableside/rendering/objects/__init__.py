"""Drawing single things: cards, chips, arms and the cloth."""
