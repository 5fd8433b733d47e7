"""The floor's routes and pages."""
