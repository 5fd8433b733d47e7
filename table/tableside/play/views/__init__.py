"""What screens and records are told about a hand."""
