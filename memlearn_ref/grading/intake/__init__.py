"""Whose work it is: files, folders, zips and course sites' downloads become one folder a student."""
