"""The floor: a hub that gathers the tables' journals, and the pages that show them."""
