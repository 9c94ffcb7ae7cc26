"""Turns what the files say (`schema`) into what the generators use (`model`)."""
