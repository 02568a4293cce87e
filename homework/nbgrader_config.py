"""nbgrader reads this file when it is run in this folder. docs/homework.md has the commands."""

import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
if HERE not in sys.path:  # Formgrader reads this file again and again.
    sys.path.insert(0, HERE)

c = get_config()  # noqa: F821 (nbgrader supplies it)

c.CourseDirectory.course_id = "shogicount"

c.OverwriteCells.add_missing_cells = True
c.Autograde.exporter_class = "marking.submission.Exporter"
c.Autograde.sanitize_preprocessors = [
    "nbgrader.preprocessors.ClearOutput",
    "nbgrader.preprocessors.OverwriteKernelspec",
    "marking.cells.RestoreCells",  # in place of DeduplicateIds and OverwriteCells
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.Autograde.autograde_preprocessors = [
    "marking.grades.MarkAnswers",  # in place of Execute and SaveAutoGrades
    "nbconvert.preprocessors.ClearMetadataPreprocessor",
    "nbgrader.preprocessors.LimitOutput",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.ExportApp.plugin_class = "marking.export.Grades"
