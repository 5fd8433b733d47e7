"""The floor's hub: it gathers the tables' journals, and keeps the alerts and reports."""
