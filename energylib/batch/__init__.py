"""Simulate many houses into a table that survives a crash, or a trip through a spreadsheet."""
