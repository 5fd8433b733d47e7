"""The serial protocol: frames, acknowledgements, sessions, and the thread that keeps them going."""
