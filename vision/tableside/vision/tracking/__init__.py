"""From frames to evidence: what lies at each seat, and what came and went."""
