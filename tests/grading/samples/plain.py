import math


def squared(a, b):
    return sum((x - y) ** 2 for x, y in zip(a, b))


def distance(a, b):
    return math.sqrt(squared(a, b))


def manhattan(a, b):
    return sum(abs(x - y) for x, y in zip(a, b))


def chebyshev(a, b):
    return max(abs(x - y) for x, y in zip(a, b))


def minkowski(a, b, p):
    return sum(abs(x - y) ** p for x, y in zip(a, b)) ** (1 / p)


def scaled_euclidean(a, b, scales):
    return math.sqrt(sum((s * (x - y)) ** 2 for x, y, s in zip(a, b, scales)))


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def mahalanobis(a, b, matrix):
    delta = [x - y for x, y in zip(a, b)]
    return math.sqrt(dot(delta, [dot(row, delta) for row in matrix]))


def cosine_similarity(a, b):
    return dot(a, b) / math.sqrt(dot(a, a) * dot(b, b))


def cosine_distance(a, b):
    return 1 - cosine_similarity(a, b)


def angle(a, b):
    return math.acos(cosine_similarity(a, b))


def hamming(a, b):
    return sum(x != y for x, y in zip(a, b))


def levenshtein(a, b):
    costs = list(range(len(b) + 1))
    for i, x in enumerate(a):
        before, costs = costs, [i + 1]
        for j, y in enumerate(b):
            costs.append(min(before[j + 1] + 1, costs[j] + 1, before[j] + (x != y)))
    return costs[-1]


def jaccard(a, b):
    return 1 - len(a & b) / len(a | b)


def neighbors(xs, query, k):
    ds = [distance(x, query) for x in xs]
    order = sorted(range(len(xs)), key=lambda i: ds[i])
    return order[:k]


def vote(labels, weights):
    votes = {}
    for label, weight in zip(labels, weights):
        votes[label] = votes.get(label, 0) + weight
    return max(votes, key=votes.get)


def average(values, weights):
    return dot(values, weights) / sum(weights)


def inverse(xs, query, rows):
    return [1 / distance(xs[i], query) for i in rows]


def gaussian(xs, query, sigma):
    return [math.exp(-squared(x, query) / sigma**2) for x in xs]


def classify(xs, ys, query, k):
    labels = [ys[i] for i in neighbors(xs, query, k)]
    return vote(labels, [1] * len(labels))


def classify_weighted(xs, ys, query, k):
    rows = neighbors(xs, query, k)
    return vote([ys[i] for i in rows], inverse(xs, query, rows))


def regress(xs, ys, query, k):
    targets = [ys[i] for i in neighbors(xs, query, k)]
    return sum(targets) / len(targets)


def regress_weighted(xs, ys, query, k):
    rows = neighbors(xs, query, k)
    return average([ys[i] for i in rows], inverse(xs, query, rows))


def smooth(xs, ys, queries, sigma):
    return [average(ys, gaussian(xs, query, sigma)) for query in queries]


def kernel_classify(xs, ys, query, sigma):
    return vote(ys, gaussian(xs, query, sigma))


def density(xs, query, sigma):
    volume = sigma ** len(query) * math.pi ** (len(query) / 2)
    return sum(gaussian(xs, query, sigma)) / len(xs) / volume


def standardize(xs, queries):
    columns = list(zip(*xs))
    means = [sum(c) / len(c) for c in columns]
    spreads = [math.sqrt(sum((v - m) ** 2 for v in c) / len(c)) for c, m in zip(columns, means)]
    return [[(v - m) / s for v, m, s in zip(query, means, spreads)] for query in queries]


def min_max(xs):
    limits = [(min(column), max(column)) for column in zip(*xs)]
    return [[(v - low) / (high - low) for v, (low, high) in zip(x, limits)] for x in xs]


def fit_line(xs, ys):
    design = [[1, *x] for x in xs]
    beta = [0] * len(design[0])
    for _ in range(200):
        errors = [dot(beta, x) - y for x, y in zip(design, ys)]
        beta = [b - 0.1 * dot(errors, column) / len(xs) for b, column in zip(beta, zip(*design))]
    return beta


def k_fold(n, folds):
    tests = [list(range(fold, n, folds)) for fold in range(folds)]
    return [([i for i in range(n) if i not in test], test) for test in tests]


def accuracy(truth, predicted):
    return sum(y == guess for y, guess in zip(truth, predicted)) / len(truth)


def hits(truth, predicted, positive):
    return sum(y == guess == positive for y, guess in zip(truth, predicted))


def precision(truth, predicted, positive):
    return hits(truth, predicted, positive) / predicted.count(positive)


def recall(truth, predicted, positive):
    return hits(truth, predicted, positive) / truth.count(positive)


def mean_absolute_error(truth, predicted):
    return manhattan(truth, predicted) / len(truth)


def mean_squared_error(truth, predicted):
    return squared(truth, predicted) / len(truth)


def solve(rows):
    for i, pivot in enumerate(rows):
        for row in rows[:i] + rows[i + 1 :]:
            row[:] = [v - p * row[i] / pivot[i] for v, p in zip(row, pivot)]
    return [row[-1] / row[i] for i, row in enumerate(rows)]


def local_line(xs, ys, query, sigma):
    ws = gaussian(xs, query, sigma)
    features = [[1] * len(xs), *zip(*xs)]
    weighed = [[w * v for w, v in zip(ws, feature)] for feature in features]
    beta = solve([[dot(f, other) for other in (*features, ys)] for f in weighed])
    return beta[0] + dot(beta[1:], query)
