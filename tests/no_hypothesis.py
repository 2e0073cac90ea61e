"""A stand-in for the parts of Hypothesis that the laws use, for when it is not installed.

It draws from fixed seeds. It cannot shrink, so it reports the shortest failing case that it drew.
"""

import random

EXAMPLES = 60


class Strategy:
    def __init__(self, draw):
        self.draw = draw

    def map(self, function):
        return Strategy(lambda rng: function(self.draw(rng)))

    def __or__(self, other):
        return Strategy(lambda rng: rng.choice([self, other]).draw(rng))


def integers(low, high):
    return Strategy(lambda rng: rng.randint(low, high))


def sampled_from(values):
    return Strategy(lambda rng: rng.choice(values))


def tuples(*parts):
    return Strategy(lambda rng: tuple(part.draw(rng) for part in parts))


def lists(items, *, min_size=0, max_size):
    return Strategy(lambda rng: [items.draw(rng) for _ in range(rng.randint(min_size, max_size))])


def text(alphabet, **sizes):
    return lists(sampled_from(alphabet), **sizes).map("".join)


def composite(function):
    def strategy(*arguments, **named):
        return Strategy(lambda rng: function(lambda part: part.draw(rng), *arguments, **named))

    return strategy


class Unsuitable(Exception):
    """The law says nothing about this case."""


def assume(condition):
    if not condition:
        raise Unsuitable


def given(**strategies):
    def decorate(law):
        def test():
            failures, tried = [], 0
            for rng in map(random.Random, range(EXAMPLES)):
                case = {name: strategy.draw(rng) for name, strategy in strategies.items()}
                try:
                    law(**case)
                except Unsuitable:
                    continue
                except Exception as error:
                    failures.append((", ".join(f"{n}={v!r}" for n, v in case.items()), error))
                tried += 1
            assert tried > EXAMPLES / 10, f"{law.__name__} assumes too much"
            if failures:
                shown, error = min(failures, key=lambda failure: len(failure[0]))
                raise AssertionError(f"{law.__name__}({shown}) fails") from error

        return test

    return decorate
