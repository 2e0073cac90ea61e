"""Which call to make: the one that is written, or else the one that the `names` spell out."""
