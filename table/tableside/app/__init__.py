"""Wiring a running table together: its camera, panel, server and threads."""
