"""The rules of poker as pure functions: no I/O, clock or threads."""
