"""A table's SQLite record of every event: storage, migration, retention, backup and checks."""
