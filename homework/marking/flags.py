"""nbgrader accepts many flags that mean nothing to our two commands. To ignore one would mislead."""

from typing import Any

from nbgrader.converters import NbGraderException

HONOURED = {"CourseDirectory", "create_student", "force", "log_level"}  # a class of settings, and single ones
FLAGS = {"Execute.enabled": "--no-execute", "CourseDirectory.notebook_id": "--notebook"}  # never honoured


def refuse_other_flags(converter: Any) -> None:
    """Formgrader has no command line. --no-execute is refused in a configuration file too."""
    typed = getattr(converter.parent, "cli_config", {})
    names = [f"{section}.{name}" for section, settings in typed.items() for name in settings]
    if converter.config.Execute.get("enabled") is False:
        names.insert(0, "Execute.enabled")
    for name in names:
        if name in FLAGS or HONOURED.isdisjoint(name.split(".")):
            problem = (
                f"This command does not honour {FLAGS.get(name, f'--{name}')}, so nothing was done. "
                "docs/homework.md lists its flags. A late penalty belongs in nbgrader_config.py."
            )
            converter.log.error(problem)
            raise NbGraderException(problem)
