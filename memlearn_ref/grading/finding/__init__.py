"""Finding the call: names give `hints`, these order the `guesses`, and a `search` tries them."""
