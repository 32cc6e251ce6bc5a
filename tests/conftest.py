"""Real tables, built once for each run."""

import os
import shutil

import pytest
from helpers import build

from puzzlebase.query import open_database


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run the long versions of the damage, kill and fuzz tests")


@pytest.fixture(scope="session")
def thorough(request):
    return request.config.getoption("--thorough")


@pytest.fixture(scope="session", autouse=True)
def _no_real_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("PUZZLEBASE_DB", raising=False)
        patch.delenv("NO_COLOR", raising=False)
        patch.setenv("COLUMNS", "80")
        # Real users' output is buffered and their bytecode is kept.
        for name in {"PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"} & set(os.environ):
            patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def default_path(tmp_path_factory):
    """What `puzzlebase-build` makes with no arguments."""
    path = tmp_path_factory.mktemp("default") / "default.sqlite"
    build("--db", path)
    return path


@pytest.fixture(scope="session")
def full_path(tmp_path_factory, default_path):
    """That, and every other table of up to 10 cells."""
    path = shutil.copy(default_path, tmp_path_factory.mktemp("full"))
    build("2x2", "2x3", "2x5", "--all-goals", "--db", path)
    return path


@pytest.fixture(scope="session")
def twelve_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("twelve") / "twelve.sqlite"
    build("3x4", "2x6", "--db", path)
    return path


@pytest.fixture(scope="session")
def small_original(tmp_path_factory):
    path = tmp_path_factory.mktemp("small") / "small.sqlite"
    build("2x3", "2x4", "2x5", "--db", path)
    return path


@pytest.fixture
def small(small_original, tmp_path):
    """A copy to damage: two tables of rows and one of blocks."""
    return tmp_path / os.path.basename(shutil.copy(small_original, tmp_path))


@pytest.fixture(scope="session")
def db(full_path):
    with open_database(full_path) as database:
        yield database


@pytest.fixture
def named_db(full_path, monkeypatch):
    """Points commands at the full database."""
    monkeypatch.setenv("PUZZLEBASE_DB", str(full_path))
