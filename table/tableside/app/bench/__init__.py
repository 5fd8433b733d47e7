"""What `tableside bench` measures."""
