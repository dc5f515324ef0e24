"""The real settings, with a home folder and a database of this test run's own."""

import atexit
import os
import shutil
import tempfile

from antikva import home

os.environ["ANTIKVA_HOME"] = tempfile.mkdtemp(prefix="antikva-tests-")
# Playwright runs an event loop in the tests' thread, which Django takes for asynchronous code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
atexit.register(shutil.rmtree, os.environ["ANTIKVA_HOME"], ignore_errors=True)
home.prepare()

from antikva.settings import *  # noqa: E402, F403
from antikva.settings import database  # noqa: E402

# A file, not memory, so that threads and real server processes can share it.
database["TEST"] = {
    "NAME": str(home.folder() / "antikva.sqlite3")
    if "sqlite" in database["ENGINE"]
    else f"test_antikva_{os.getpid()}"
}
