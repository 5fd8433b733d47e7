"""A table's settings: their checked values, and the TOML file that holds them."""
