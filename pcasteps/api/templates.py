"""`copy_templates`: the wording and the formats, copied out for a user to change."""

from importlib.resources import as_file, files
from os import PathLike
from pathlib import Path

from pcasteps.api.drafts import clear_drafts
from pcasteps.api.files import output_path, write_all
from pcasteps.errors import OutputError


def copy_templates(folder: str | PathLike[str]) -> list[Path]:
    """Copy the templates that the folder lacks, and give their paths. None is overwritten.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     Path(folder, "steps/means.j2") in copy_templates(folder), copy_templates(folder)
    (True, [])
    """
    folder = output_path(folder)
    with as_file(files("pcasteps.templates")) as ours:
        sources = sorted(path for path in ours.rglob("*") if path.suffix in (".j2", ".css"))
        copies = {folder / path.relative_to(ours): path.read_bytes() for path in sources}
    try:
        clear_drafts({path.parent for path in copies})
        copies = {path: content for path, content in copies.items() if not path.exists()}
        for path in copies:
            path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{folder}: it can't be written ({error.strerror}).") from error
    write_all(copies)
    return list(copies)
