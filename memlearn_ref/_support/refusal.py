"""The error for a query that has no prediction."""


class Refusal(ValueError):
    """The input is valid, but the model has no answer at this query: its window is empty, say.

    Code that tries many settings or many queries skips these, and lets every other error through.
    """

    __module__ = "memlearn_ref"  # where users import it from, and what a traceback shows
