"""Video of whole hands at a full-size table, with the truth about them."""
