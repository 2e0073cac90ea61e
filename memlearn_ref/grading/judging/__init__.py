"""Judging: `judge` puts a call through an `exam`, and returns a `verdict`.

A section's exam has problems. Each is a case, with one question for each query. A reading is one
allowed set of conventions, named by its place in `section.readings`; one must fit every answer.
"""
