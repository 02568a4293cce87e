"""The cases in which our two commands do nothing, because what they did would mislead."""

from typing import Any

from nbgrader.converters import NbGraderException

from .submission import AS_LOADED, marking_and_settings

HONOURED = {"CourseDirectory", "create_student", "force", "log_level"}  # a class of settings, and single ones
FLAGS = {"Execute.enabled": "--no-execute", "CourseDirectory.notebook_id": "--notebook"}  # never honoured

OTHER_FLAG = (
    "This command does not honour {}, so nothing was done. docs/homework.md lists its flags. "
    "A late penalty belongs in nbgrader_config.py."
)
OLD_CODE = (
    "marking/ or nbgrader_config.py has changed since JupyterLab was started, so nothing was done. "
    "Stop JupyterLab and start it again, or use the command in a terminal."
)


def _other_flags(converter: Any) -> list[str]:
    """Formgrader has no command line. --no-execute counts in a configuration file too."""
    typed = getattr(converter.parent, "cli_config", {})
    names = [f"{section}.{name}" for section, settings in typed.items() for name in settings]
    if converter.config.Execute.get("enabled") is False:
        names.insert(0, "Execute.enabled")
    refused = [name for name in names if name in FLAGS or HONOURED.isdisjoint(name.split("."))]
    return [FLAGS.get(name, f"--{name}") for name in refused]


def check_start(converter: Any) -> None:
    """nbgrader accepts flags that mean nothing to us, and Formgrader keeps the code that it first loaded."""
    problems = [OTHER_FLAG.format(flag) for flag in _other_flags(converter)]
    if marking_and_settings() != AS_LOADED:
        problems.append(OLD_CODE)
    if problems:
        converter.log.error(problems[0])
        raise NbGraderException(problems[0])
