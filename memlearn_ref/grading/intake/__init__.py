"""Whose work it is: files, zips and course sites' downloads become one folder for each student."""
