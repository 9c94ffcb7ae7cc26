"""Estimates the time of launches on the model, and shows where it goes."""
