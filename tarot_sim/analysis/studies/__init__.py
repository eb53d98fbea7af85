"""The sampling and fitting behind the reports."""
