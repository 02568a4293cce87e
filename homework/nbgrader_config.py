"""nbgrader reads this file when it is run in this folder. docs/teaching.md has the commands."""

c = get_config()  # noqa: F821 (nbgrader supplies it)

c.CourseDirectory.course_id = "shogicount"

# Seconds for one cell. The model answers need a few at most; brute force on the large inputs never finishes.
c.Execute.timeout = 30
