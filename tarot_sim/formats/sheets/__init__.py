"""Spreadsheets as people keep them: CSV, xlsx and ods, in French or English."""
