"""Running a submission: the `runner` starts a `child` process, and they exchange `messages`."""
