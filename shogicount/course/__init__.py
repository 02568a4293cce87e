"""The course as files: its exercises, running the lessons, and handing them out."""
