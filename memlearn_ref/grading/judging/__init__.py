"""Judging: `judge.judge` puts a call through an `exam`, and returns a `verdict`."""
