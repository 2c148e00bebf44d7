"""Where the templates and example casefiles are."""

from pathlib import Path


def bundled(folder: str) -> Path:
    """Inside the package when it is installed from a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder
