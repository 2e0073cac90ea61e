"""Everything that can be graded. To add a task, add a `Task` to one of these modules."""

from . import density, distances, folds, learners, least_squares, local_lines, scaling, scores

ALL = (
    *distances.TASKS,
    *learners.TASKS,
    local_lines.TASK,
    density.TASK,
    *scaling.TASKS,
    least_squares.TASK,
    folds.TASK,
    *scores.TASKS,
)
TASKS = {task.name: task for task in ALL}
