"""Compares the catalog with the headers of a CANN, and drafts entries for what it lacks."""
